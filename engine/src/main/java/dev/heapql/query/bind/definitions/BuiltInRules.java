package dev.heapql.query.bind.definitions;

import dev.heapql.query.context.Dataset;
import dev.heapql.work.Lazy;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The definitions that every session on one dump starts with: the prelude, and the rule files of
 * the libraries that the dump has.
 */
public final class BuiltInRules {
  private static final String PRELUDE = "prelude.heapql";
  private static final String LIBRARIES = "libraries.txt";

  private final Lazy<List<RuleFile>> files;

  /** It opens the dump only when a rule is first looked for. */
  public BuiltInRules(Dataset dataset) {
    Predicate<String> hasClass =
        name -> dataset.hasDump() && !dataset.snapshot().get().classes().named(name).isEmpty();
    this.files = new Lazy<>(() -> filesFor(hasClass));
  }

  static RuleFile prelude() {
    return RuleFile.named(PRELUDE);
  }

  List<Definitions.Property> properties(String name) {
    List<Definitions.Property> found = new ArrayList<>();
    files.get().forEach(file -> found.addAll(file.properties(name)));
    return found;
  }

  Set<String> propertyNames() {
    Set<String> names = new TreeSet<>();
    files.get().forEach(file -> names.addAll(file.propertyNames()));
    return names;
  }

  Definitions.@Nullable QueryFunction function(String name) {
    return files.get().stream()
        .map(file -> file.function(name))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** Several files may each have a function of one name. */
  List<Definitions.QueryFunction> functionsStartingWith(String prefix) {
    List<Definitions.QueryFunction> found = new ArrayList<>();
    for (RuleFile file : files.get()) {
      file.functionNames().stream()
          .filter(name -> name.startsWith(prefix))
          .sorted()
          .forEach(name -> found.add(Objects.requireNonNull(file.function(name))));
    }
    return found;
  }

  private static List<RuleFile> filesFor(Predicate<String> hasClass) {
    Stream<RuleFile> libraries =
        RuleFile.textOf(LIBRARIES)
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .map(line -> Stream.of(line.split(" ")).filter(word -> !word.isEmpty()).toList())
            .filter(words -> words.stream().skip(1).anyMatch(hasClass))
            .map(words -> RuleFile.named(words.get(0)));
    return Stream.concat(Stream.of(prelude()), libraries).toList();
  }
}
