package dev.heapql.query.bind.names;

import dev.heapql.ErrorCode;
import dev.heapql.android.AndroidFacts;
import dev.heapql.grammar.NearMatches;
import dev.heapql.grammar.Span;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.Names;
import dev.heapql.model.collections.Containers;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.ClassPattern;
import dev.heapql.query.types.Regex;
import dev.heapql.work.Doubt;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds the classes that a name means. */
public final class ClassResolver {
  private static final int MOST_LISTED = 6;

  private static final Set<String> FRAGMENTS =
      Set.of(
          "android.app.Fragment",
          "android.support.v4.app.Fragment",
          "androidx.fragment.app.Fragment");

  /** Dumps record no interfaces, so these stand for the implementations that are known. */
  private static final Map<String, Set<Containers.Kind>> INTERFACES =
      Map.of(
          "Map", Set.of(Containers.Kind.MAP),
          "List", Set.of(Containers.Kind.LIST),
          "Set", Set.of(Containers.Kind.SET),
          "Collection", Set.of(Containers.Kind.LIST, Containers.Kind.SET, Containers.Kind.QUEUE));

  private final Context context;
  private final MergedClasses merged;

  public ClassResolver(Context context, MergedClasses merged) {
    this.context = context;
    this.merged = merged;
  }

  /** A full name, a simple name, or a package followed by {@code .*}. */
  public Optional<ClassPattern> find(String name, Span span) {
    if (name.endsWith(".*")) {
      String prefix = name.substring(0, name.length() - 1);
      doubtIfObfuscated();
      return nonEmpty(ClassPattern.of(name, classes(), type -> type.name().startsWith(prefix)));
    }
    Set<Containers.Kind> kinds =
        INTERFACES.get(
            name.startsWith("java.util.") ? name.substring("java.util.".length()) : name);
    if (kinds != null) {
      Containers containers = Containers.of(context.snapshot());
      ClassSet known = classes().where(type -> kinds.contains(containers.kindOf(type)));
      return Optional.of(new ClassPattern(name, known, known));
    }
    if (name.equals("Fragment") && FRAGMENTS.stream().anyMatch(classes().names()::contains)) {
      if (AndroidFacts.mayHideLifecycles(context.snapshot())) {
        context.doubt(AndroidFacts.OBFUSCATION);
      }
      return Optional.of(ClassPattern.of(name, classes(), type -> FRAGMENTS.contains(type.name())));
    }
    return findInFull(name)
        .or(() -> findBySimpleName(name, span))
        .or(() -> findMergedAway(name, span));
  }

  Optional<ClassPattern> findInFull(String name) {
    return spellings(name).stream()
        .filter(classes().names()::contains)
        .findFirst()
        .map(this::exactly);
  }

  public ClassPattern require(String name, Span span) {
    return find(name, span).orElseThrow(() -> unknown(name, span));
  }

  /** A string is a name if it can be, and else a regular expression for full names. */
  public ClassPattern quoted(String text, Span span) {
    return findInFull(text)
        .or(() -> text.endsWith(".*") ? Optional.empty() : find(text, span))
        .or(() -> matching(text, span))
        .orElseThrow(
            () ->
                new UnknownName(
                    ErrorCode.UNKNOWN_CLASS,
                    span,
                    "no class is named, or matches in full, \"" + text + "\"",
                    nearMatches(text)));
  }

  UnknownName unknown(String name, Span span) {
    String problem =
        name.endsWith(".*")
            ? "the dump has no class in the package " + name.substring(0, name.length() - 2)
            : "the dump has no class '" + name + "'";
    String hint = nearMatches(name);
    boolean mayBeObfuscated =
        hint.isEmpty()
            && context.snapshot().vm().isAndroid()
            && context.snapshot().options().names().equals(Names.AS_DUMPED);
    return mayBeObfuscated
        ? new UnknownName(
            ErrorCode.UNKNOWN_OR_OBFUSCATED_CLASS,
            span,
            problem,
            "If the app is obfuscated, give its mapping file.")
        : new UnknownName(ErrorCode.UNKNOWN_CLASS, span, problem, hint);
  }

  /**
   * An interface looks like a class with no fields and no subclasses, and so must not match
   * nothing.
   */
  public void requireInstantiable(ClassPattern pattern, Span span) {
    merged.doubtInstancesOf(pattern);
    List<HeapClass> named = pattern.named().list();
    boolean oneName =
        !named.isEmpty() && named.stream().allMatch(type -> type.name().equals(pattern.name()));
    if (oneName
        && pattern.withSubclasses().list().stream().allMatch(this::mayBeInterface)
        && pattern.withSubclasses().list().size() == named.size()) {
      boolean hasStatics = !StaticBinder.staticNames(pattern).isEmpty();
      throw new QueryError(
          ErrorCode.INVALID_QUERY,
          span,
          pattern.name()
              + " is an interface, or a class with no fields and no instances; dumps do not record which classes implement an interface",
          "Name the classes, or their package. Only Map, List, Set and Collection are known."
              + (hasStatics
                  ? " Its static fields are read as "
                      + span.text()
                      + ".name, and the class itself is "
                      + span.text()
                      + ".class."
                  : ""));
    }
  }

  /** Whether no class that is not nested has this simple name. */
  boolean namesOnlyNestedClasses(String name) {
    return name.indexOf('$') < 0
        && Stream.concat(classes().names().stream(), classes().namesMergedAway().stream())
            .noneMatch(full -> full.equals(name) || full.endsWith("." + name));
  }

  boolean isSimpleName(String name) {
    return classes().names().stream().anyMatch(full -> lastPart(full).equals(name));
  }

  /** A class alone may be meant, but far more often it is abstract, and its subclasses were. */
  public void doubtIfOnlySubclassesHaveInstances(ClassPattern pattern, String remedy) {
    if (!hasInstances(pattern.named()) && hasInstances(pattern.withSubclasses())) {
      context.doubt(new Doubt("only subclasses of " + pattern.name() + " have instances", remedy));
    }
  }

  /** A name that stands for many classes may miss some of them without missing all. */
  private void doubtIfObfuscated() {
    if (AndroidFacts.needsMapping(context.snapshot())) {
      context.doubt(AndroidFacts.OBFUSCATION);
    }
  }

  private boolean hasInstances(ClassSet types) {
    return types.list().stream().anyMatch(type -> context.objects().count(type) > 0);
  }

  /** Full names that are close to a name, in full or in their last part. */
  String nearMatches(String name) {
    if (name.endsWith(".*")) {
      return NearMatches.question(NearMatches.nearest(name, packagePatterns()));
    }
    List<String> near = NearMatches.nearest(name, classes().names());
    if (near.isEmpty()) {
      String last = lastPart(name);
      List<String> simple =
          new ArrayList<>(
              NearMatches.nearest(
                  last, classes().names().stream().map(ClassResolver::lastPart).toList()));
      simple.add(0, last);
      near =
          simple.stream()
              .flatMap(
                  part ->
                      classes().names().stream()
                          .filter(full -> lastPart(full).equals(part))
                          .sorted())
              .limit(3)
              .toList();
    }
    return NearMatches.question(near);
  }

  /** Each package that has classes in or below it, written as {@code com.acme.*}. */
  private Set<String> packagePatterns() {
    Set<String> patterns = new TreeSet<>();
    for (String name : classes().names()) {
      for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
        patterns.add(name.substring(0, dot) + ".*");
      }
    }
    return patterns;
  }

  private boolean mayBeInterface(HeapClass type) {
    HeapClass parent = type.superclass();
    boolean belowObject =
        parent == null ? !type.name().equals("java.lang.Object") : parent.superclass() == null;
    return belowObject
        && !type.isArray()
        && context.objects().count(type) == 0
        && type.declared().stream().allMatch(Field::isStatic);
  }

  private Optional<ClassPattern> findBySimpleName(String name, Span span) {
    List<String> spellings = spellings(name);
    List<String> matches =
        classes().names().stream()
            .filter(full -> spellings.stream().anyMatch(spelling -> endsWithPart(full, spelling)))
            .sorted()
            .toList();
    if (matches.size() <= 1) {
      return matches.stream().findFirst().map(this::exactly);
    }
    List<ClassPattern> inUse =
        matches.stream()
            .map(this::exactly)
            .filter(pattern -> hasInstances(pattern.withSubclasses()))
            .toList();
    // A top-level class comes before nested ones, which have a longer simple name of their own.
    List<ClassPattern> topLevel =
        inUse.stream().filter(pattern -> pattern.name().endsWith("." + name)).toList();
    if (inUse.size() == 1 || topLevel.size() == 1) {
      return Optional.of(inUse.size() == 1 ? inUse.get(0) : topLevel.get(0));
    }
    List<String> candidates =
        inUse.isEmpty() ? matches : inUse.stream().map(ClassPattern::name).toList();
    throw ambiguous(name, candidates, span);
  }

  private static QueryError ambiguous(String name, List<String> candidates, Span span) {
    String listed =
        String.join(", ", candidates.subList(0, Math.min(MOST_LISTED, candidates.size())));
    String more =
        candidates.size() > MOST_LISTED
            ? " and " + (candidates.size() - MOST_LISTED) + " more"
            : "";
    return new QueryError(
        ErrorCode.AMBIGUOUS_NAME,
        span,
        "'" + name + "' is ambiguous",
        "It could be " + listed + more + ".");
  }

  /** A class that R8 merged into another stands for that one. */
  private Optional<ClassPattern> findMergedAway(String name, Span span) {
    List<String> spellings = spellings(name);
    List<String> matches =
        classes().namesMergedAway().stream()
            .filter(
                full ->
                    spellings.stream()
                        .anyMatch(
                            spelling -> full.equals(spelling) || endsWithPart(full, spelling)))
            .sorted()
            .toList();
    if (matches.size() > 1) {
      throw ambiguous(name, matches, span);
    }
    return matches.stream()
        .findFirst()
        .map(full -> ClassPattern.of(full, classes(), type -> type.mergedWith().contains(full)));
  }

  private Optional<ClassPattern> matching(String pattern, Span span) {
    // As in MAT, the dollar of a nested class and the brackets of an array need no backslash.
    String escaped =
        pattern
            .replaceAll("(?<!\\\\)\\$(?![|)]|$)", "\\\\\\$")
            .replaceAll("(?<!\\\\)\\[]", "\\\\[\\\\]");
    Regex regex = new Regex(escaped, span);
    doubtIfObfuscated();
    return nonEmpty(ClassPattern.of(pattern, classes(), type -> regex.matches(type.name())));
  }

  private ClassPattern exactly(String name) {
    return ClassPattern.of(name, classes(), type -> type.name().equals(name));
  }

  private static Optional<ClassPattern> nonEmpty(ClassPattern pattern) {
    return pattern.named().isEmpty() ? Optional.empty() : Optional.of(pattern);
  }

  /** Source code writes a nested class with a dot, so any of the last dots may be a dollar. */
  private static List<String> spellings(String name) {
    List<String> spellings = new ArrayList<>(List.of(name));
    StringBuilder spelling = new StringBuilder(name);
    for (int dot = name.lastIndexOf('.'); dot >= 0; dot = name.lastIndexOf('.', dot - 1)) {
      spelling.setCharAt(dot, '$');
      spellings.add(spelling.toString());
    }
    return spellings;
  }

  private static boolean endsWithPart(String full, String simple) {
    int start = full.length() - simple.length();
    return start > 0
        && simple.indexOf('.') < 0
        && full.endsWith(simple)
        && (full.charAt(start - 1) == '.' || full.charAt(start - 1) == '$');
  }

  private static String lastPart(String name) {
    return name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1);
  }

  private Classes classes() {
    return context.snapshot().classes();
  }
}
