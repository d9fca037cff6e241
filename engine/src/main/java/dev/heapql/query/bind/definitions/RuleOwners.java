package dev.heapql.query.bind.definitions;

import static java.util.stream.Collectors.joining;

import dev.heapql.android.AndroidFacts;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.NearMatches;
import dev.heapql.grammar.Statement.DefineProperty;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.query.bind.Compilation;
import dev.heapql.query.bind.names.UnknownName;
import dev.heapql.query.catalog.Catalog;
import dev.heapql.query.context.Context;
import dev.heapql.query.context.Dataset;
import dev.heapql.query.context.Notes;
import dev.heapql.query.ir.ClassPattern;
import dev.heapql.work.Doubt;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The classes that the rules of the user's files are defined on, in one dump.
 *
 * <p>One file serves many dumps, so a class that this one lacks is no error. But a misspelt class
 * is absent too. The two are told apart by whether the dump has a class of nearly that name.
 */
final class RuleOwners {
  private static final int MOST_LISTED = 5;

  private final UserRules files;
  private final IdentityHashMap<DefineProperty, List<String>> owners = new IdentityHashMap<>();
  private final List<DefineProperty> absent = new ArrayList<>();
  private final List<Doubt> mistakes = new ArrayList<>();

  RuleOwners(UserRules files, Catalog catalog, Dataset dataset) {
    this.files = files;
    if (!dataset.hasDump()) {
      return;
    }
    Definitions none =
        new Definitions(catalog, new BuiltInRules(Dataset.NONE), BoundUserRules.none(catalog));
    Compilation compilation = new Compilation(new Context(dataset, new Notes()), none);
    files.statements(DefineProperty.class).forEach(rule -> resolve(rule, compilation));
    if (!absent.isEmpty()) {
      SimilarClasses similar = new SimilarClasses(dataset.snapshot().get().classes().names());
      absent.forEach(rule -> doubtIfMisspelt(rule, similar));
    }
  }

  /**
   * The full names of a rule's classes. An absent one keeps its name, as the baseline may have it.
   */
  List<String> of(DefineProperty rule) {
    return owners.getOrDefault(rule, List.of(nameOf(rule)));
  }

  List<Doubt> mistakes() {
    return mistakes;
  }

  void noteAbsent(Context context) {
    List<String> names = absent.stream().map(RuleOwners::nameOf).distinct().toList();
    if (names.isEmpty()) {
      return;
    }
    if (AndroidFacts.needsMapping(context.snapshot())) {
      context.doubt(AndroidFacts.OBFUSCATION);
    }
    context.note(
        "the rules on "
            + names.stream().limit(MOST_LISTED).collect(joining(", "))
            + (names.size() > MOST_LISTED ? " and " + (names.size() - MOST_LISTED) + " more" : "")
            + " are not used, as the dump has no such class");
  }

  Optional<String> whyUnused(String property) {
    return absent.stream()
        .filter(rule -> rule.name().equals(property))
        .findFirst()
        .map(
            rule ->
                "The rule at %s defines it on %s, which the dump does not have."
                    .formatted(placeOf(rule), nameOf(rule)));
  }

  private void resolve(DefineProperty rule, Compilation compilation) {
    try {
      Optional<ClassPattern> found = find(rule.owner(), compilation);
      if (found.isEmpty()) {
        absent.add(rule);
        return;
      }
      List<HeapClass> named = found.get().named().list();
      owners.put(rule, named.stream().map(HeapClass::name).distinct().toList());
      compilation.classes.requireInstantiable(found.get(), rule.owner().span());
      PropertyDefiner.refuseFixedValue(rule, found.get(), compilation.context);
    } catch (UnknownName e) {
      absent.add(rule);
    } catch (QueryError e) {
      // The name is ambiguous here, or of a class that cannot have the rule.
      doubtUnused(rule, String.valueOf(e.getMessage()), e.hint());
    }
  }

  /** A plain name is looked up directly, since the binder's error for one is slow to word. */
  private static Optional<ClassPattern> find(Expr owner, Compilation compilation) {
    String name = owner.dottedName();
    return name != null
        ? compilation.classes.find(name, owner.span())
        : Optional.of(compilation.binder(Map.of()).classes(owner));
  }

  private void doubtIfMisspelt(DefineProperty rule, SimilarClasses similar) {
    List<String> meant =
        similar.to(nameOf(rule)).stream().filter(type -> !hasRule(type, rule.name())).toList();
    if (!meant.isEmpty()) {
      doubtUnused(
          rule,
          "the dump has no class '" + nameOf(rule) + "'",
          "%s If not, write the class in full, or define '%s' on that class too."
              .formatted(NearMatches.question(meant), rule.name()));
    }
  }

  private boolean hasRule(String type, String property) {
    return owners.entrySet().stream()
        .anyMatch(rule -> rule.getKey().name().equals(property) && rule.getValue().contains(type));
  }

  private void doubtUnused(DefineProperty rule, String cause, String remedy) {
    mistakes.add(
        new Doubt("the rule at %s is not used, as %s".formatted(placeOf(rule), cause), remedy));
  }

  private String placeOf(DefineProperty rule) {
    return files.placeOf(rule.owner().span()).orElseThrow();
  }

  private static String nameOf(DefineProperty rule) {
    if (rule.owner() instanceof Expr.Literal literal && literal.value() instanceof String text) {
      return text;
    }
    String name = rule.owner().dottedName();
    return name != null ? name : rule.owner().span().text();
  }
}
