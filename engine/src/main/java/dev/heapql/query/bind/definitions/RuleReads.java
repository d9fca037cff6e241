package dev.heapql.query.bind.definitions;

import dev.heapql.model.application.KnownCode;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.Field;
import dev.heapql.query.bind.members.FieldNames;
import dev.heapql.query.catalog.QueryRule;
import dev.heapql.query.types.ValueRules;
import dev.heapql.work.Job;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the fields that the rules for leaks and findings may read, with those of the properties and
 * functions that they use. It goes by their text, as running them would take the whole index.
 *
 * <p>A dump does not tell the type of a field, so in {@code this.pool.size} the class of the pool
 * is not known. Such a name is looked for in the libraries of the classes that the rule names. A
 * field that this misses only leaves the rule in doubt.
 */
public final class RuleReads {
  /** These are the columns of {@code entries()}, and the content of boxes and other holders. */
  private static final Set<String> CONTENT_NAMES = Set.of("key", "value");

  private static final String QUALIFIER = "::";

  private final Definitions definitions;
  private final Classes classes;
  private final Set<String> visitedProperties = new HashSet<>();
  private final Set<Field> found = new HashSet<>();

  private RuleReads(Definitions definitions, Classes classes) {
    this.definitions = definitions;
    this.classes = classes;
  }

  /** Gives their {@linkplain Field#declaration declarations}. */
  public static Set<Field> in(Definitions definitions, Classes classes) {
    RuleReads reads = new RuleReads(definitions, classes);
    Definitions.VERDICTS.forEach(reads::addProperty);
    reads.addProperty("leak_pattern");
    reads.addFindings();
    return reads.found;
  }

  private void addFindings() {
    for (Definitions.QueryFunction rule :
        definitions.builtIn().functionsStartingWith(QueryRule.FINDING)) {
      add(new NamesInRule(rule.definition().body(), definitions, this::inFull), true);
    }
    for (String name : definitions.functionNames()) {
      Definitions.QueryFunction rule = definitions.function(name);
      if (rule != null && name.startsWith(QueryRule.FINDING)) {
        add(new NamesInRule(rule.definition().body(), definitions, this::inFullOrShort), false);
      }
    }
  }

  /** The rules for values and texts spell out contents, which no verdict may bring along. */
  private void addProperty(String name) {
    if (ValueRules.isNameOfRule(name) || !visitedProperties.add(name)) {
      return;
    }
    for (Definitions.Property rule : definitions.properties(name)) {
      if (exists(rule.owner())) {
        boolean isBuiltIn = rule.fromPrelude();
        NamesInRule names =
            new NamesInRule(
                rule.body().get(), definitions, isBuiltIn ? this::inFull : this::inFullOrShort);
        names.classes.add(rule.owner());
        add(names, isBuiltIn);
      }
    }
  }

  private void add(NamesInRule names, boolean isBuiltIn) {
    Job.checkpoint();
    for (String named : names.classes) {
      names.direct.stream()
          .filter(name -> !isContent(name) || !(isBuiltIn || KnownCode.isPlatform(named)))
          .flatMap(this::fieldsCalled)
          .filter(field -> isOfInstances(field, named))
          .forEach(found::add);
      names.indirect.stream()
          .filter(name -> !isContent(name))
          .flatMap(this::fieldsCalled)
          .filter(field -> !field.isStatic())
          .filter(field -> isOfInstances(field, named) || isBeside(field, named))
          .forEach(found::add);
    }
    Stream.of(names.direct, names.indirect, names.called)
        .flatMap(Set::stream)
        .forEach(this::addProperty);
  }

  private Stream<Field> fieldsCalled(String spelling) {
    String name = withoutQualifier(spelling);
    return Stream.of(name, FieldNames.onAndroid(name))
        .flatMap(each -> classes.fieldsNamed(each).stream())
        .map(Field::declaration);
  }

  /** Whether a class declares or inherits a field, or one of its library's subclasses adds it. */
  private boolean isOfInstances(Field field, String className) {
    return field.sourceClass().equals(className)
        || classes.named(className).stream().anyMatch(type -> type.isA(field.owner().name()))
        || (field.owner().isA(className) && isBeside(field, className));
  }

  /** The JDK's classes hold everybody's data, so there only a nested class counts. */
  private static boolean isBeside(Field field, String className) {
    return KnownCode.isJdk(className)
        ? field.sourceClass().startsWith(className + "$")
        : KnownCode.projectOf(field.sourceClass()).equals(KnownCode.projectOf(className));
  }

  private List<String> inFull(String name) {
    return exists(name) && !isLikeAlias(name) ? List.of(name) : List.of();
  }

  private boolean exists(String className) {
    return !classes.named(className).isEmpty() || classes.namesMergedAway().contains(className);
  }

  private List<String> inFullOrShort(String name) {
    if (isLikeAlias(name) || !inFull(name).isEmpty()) {
      return inFull(name);
    }
    String ending = "." + name.replace('$', '.');
    return classes.names().stream()
        .filter(full -> full.replace('$', '.').endsWith(ending))
        .toList();
  }

  /** An obfuscated app has classes called {@code e} and {@code t.a}, and a rule means neither. */
  private static boolean isLikeAlias(String name) {
    return name.chars().noneMatch(Character::isUpperCase);
  }

  private static boolean isContent(String spelling) {
    return CONTENT_NAMES.contains(withoutQualifier(spelling));
  }

  private static String withoutQualifier(String spelling) {
    int at = spelling.lastIndexOf(QUALIFIER);
    return at < 0 ? spelling : spelling.substring(at + QUALIFIER.length());
  }
}
