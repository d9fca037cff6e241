package dev.heapql.query.bind.names;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.NearMatches;
import dev.heapql.grammar.Span;
import dev.heapql.hprof.RootKind;
import dev.heapql.model.Facts;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.trace.StableNames;
import dev.heapql.query.builtin.sources.DumpSources;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Vocabulary;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks a quoted name against the {@link Vocabulary} of what it is to equal, so that {@code holder
 * = "Cache.entires"} is an error and no empty result.
 */
public final class NameConstants {
  private static final Pattern REFERENCE =
      Pattern.compile("(?<static>static )?(?<owner>[\\w$.]+)\\.(?<field>[\\w$]+)");
  private static final Pattern IDENTIFIER = Pattern.compile("[\\w$.]+");

  private final Context context;

  public NameConstants(Context context) {
    this.context = context;
  }

  /** Throws if a value of this type can never equal the operand, as far as its spelling tells. */
  public void check(Type type, Term operand, Span span) {
    Object constant = operand.constantValue();
    if (constant != null) {
      type.domain().seek(constant, context);
    }
    if (!(constant instanceof String text) || text.isEmpty()) {
      return;
    }
    switch (type.vocabulary()) {
      case CLASS_NAME -> checkClassName(text, span);
      case SIMPLE_CLASS_NAME -> checkSimpleName(text, span);
      case PACKAGE -> checkPackage(text, span);
      case FIELD -> checkField(text, span);
      case HOLDER -> checkHolder(text, classes(context), span);
      case HOLDER_ACROSS_DUMPS -> checkHolder(text, classesOfBothDumps(context), span);
      case REFERENCES -> checkReferences(text, span);
      case FACT -> checkFact(text, span);
      case OPEN, LEAKED_OBJECT, CLASS_OF_OBJECT, CLASS_ACROSS_DUMPS -> {}
    }
  }

  public static List<HeapClass> classesOfBothDumps(Context context) {
    return Stream.concat(classes(context).stream(), classes(context.baseline()).stream()).toList();
  }

  private void checkClassName(String text, Span span) {
    refuseIfMeant(
        text, "class", HeapClass::name, whose(HeapClass::simpleName, text, HeapClass::name), span);
  }

  private void checkSimpleName(String text, Span span) {
    refuseIfMeant(
        text,
        "simple name",
        HeapClass::simpleName,
        whose(HeapClass::name, text, HeapClass::simpleName),
        span);
  }

  private void checkPackage(String text, Span span) {
    List<String> below =
        names(HeapClass::packageName).stream()
            .filter(name -> name.startsWith(text + "."))
            .sorted()
            .toList();
    refuseIfMeant(text, "package", HeapClass::packageName, below, span);
  }

  /** A gate may well ask for a class that should be absent, so only a near miss is refused. */
  private void refuseIfMeant(
      String text, String what, Function<HeapClass, String> naming, List<String> meant, Span span) {
    Set<String> names = names(naming);
    if (names.contains(text)) {
      return;
    }
    List<String> near = meant.isEmpty() ? NearMatches.nearest(text, names) : meant;
    if (!near.isEmpty()) {
      throw new UnknownName(
          ErrorCode.UNKNOWN_VALUE,
          span,
          "the dump has no " + what + " '" + text + "'",
          NearMatches.question(near.stream().limit(3).toList())
              + " To ask whether it has a class, write known(TheClass.class).");
    }
  }

  private List<String> whose(
      Function<HeapClass, String> otherName, String text, Function<HeapClass, String> naming) {
    return classes(context).stream()
        .filter(type -> otherName.apply(type).equals(text))
        .map(naming)
        .distinct()
        .sorted()
        .toList();
  }

  private void checkField(String text, Span span) {
    if (!IDENTIFIER.matcher(text).matches()) {
      return;
    }
    Set<String> fields =
        classes(context).stream()
            .flatMap(type -> type.declared().stream())
            .map(Field::name)
            .collect(Collectors.toSet());
    String bare = text.substring(text.lastIndexOf('.') + 1);
    require(text, fields, fields.contains(bare) ? List.of(bare) : List.of(), "field", span);
  }

  private void checkFact(String text, Span span) {
    Stream<String> rootCounts = Arrays.stream(RootKind.values()).map(Facts::nameOfCount);
    List<String> names =
        Stream.concat(
                DumpSources.facts(context.snapshot()).stream().map(Facts.Fact::name), rootCounts)
            .toList();
    require(text, names, List.of(), "fact", span);
  }

  private static void checkHolder(String text, List<HeapClass> classes, Span span) {
    Matcher reference = REFERENCE.matcher(text);
    if (reference.matches()) {
      checkReference(reference, classes, /* marksStatics= */ false, span);
    } else if (IDENTIFIER.matcher(text).matches() && !isRoot(text)) {
      throw new UnknownName(
          ErrorCode.UNKNOWN_VALUE,
          span,
          "a holder is a Class.field or a root, and '" + text + "' is neither",
          "");
    }
  }

  /** A path may end in a class, which no spelling tells from a reference with a package. */
  private void checkReferences(String text, Span span) {
    Set<String> classNames = names(type -> StableNames.ofCode(type.name()));
    for (String part : text.split(" → ", -1)) {
      Matcher reference = REFERENCE.matcher(part);
      if (reference.matches() && !classNames.contains(part)) {
        checkReference(reference, classes(context), /* marksStatics= */ true, span);
      }
    }
  }

  private static void checkReference(
      Matcher reference, List<HeapClass> classes, boolean marksStatics, Span span) {
    String owner = StableNames.ofCode(reference.group("owner"));
    String simpleOwner = owner.substring(owner.lastIndexOf('.') + 1);
    List<Field> ofOwner =
        classes.stream()
            .filter(type -> StableNames.ofCode(type.simpleName()).equals(simpleOwner))
            .flatMap(type -> Stream.concat(type.statics().stream(), type.fields().stream()))
            .toList();
    Function<Field, String> spelling =
        field ->
            (marksStatics && field.isStatic() ? "static " : "")
                + StableNames.ofCode(field.owner().simpleName())
                + "."
                + field.name();
    List<String> sameField =
        ofOwner.stream()
            .filter(field -> field.name().equals(reference.group("field")))
            .map(spelling)
            .distinct()
            .toList();
    String written = StableNames.ofCode(reference.group());
    if (!sameField.contains(written)) {
      List<String> all =
          classes.stream().flatMap(type -> type.declared().stream()).map(spelling).toList();
      require(written, all, sameField, "reference", span);
    }
  }

  private static void require(
      String text, Collection<String> known, List<String> meant, String what, Span span) {
    if (!known.contains(text)) {
      throw new UnknownName(
          ErrorCode.UNKNOWN_VALUE,
          span,
          "the dump has no " + what + " '" + text + "'",
          meant.isEmpty() ? NearMatches.hint(text, known) : NearMatches.question(meant));
    }
  }

  private static boolean isRoot(String text) {
    return Arrays.stream(RootKind.values()).anyMatch(kind -> kind.description().equals(text));
  }

  private Set<String> names(Function<HeapClass, String> naming) {
    return classes(context).stream().map(naming).collect(Collectors.toSet());
  }

  private static List<HeapClass> classes(Context context) {
    return context.snapshot().classes().all();
  }
}
