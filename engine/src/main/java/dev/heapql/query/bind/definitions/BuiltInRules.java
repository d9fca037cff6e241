package dev.heapql.query.bind.definitions;

import dev.heapql.model.application.KnownCode;
import dev.heapql.query.context.Dataset;
import dev.heapql.work.Lazy;
import dev.heapql.work.RuleResources;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The definitions that every session on one dump starts with: the prelude, and the rule files of
 * the libraries that the dump has.
 */
public final class BuiltInRules {
  private static final String PRELUDE = "prelude.heapql";
  private static final String ALSO_SHADED = "*";
  private static final String LIBRARIES = "libraries.txt";

  private final Lazy<List<RuleFile>> files;

  /** It opens the dump only when a rule is first looked for. */
  public BuiltInRules(Dataset dataset) {
    this.files =
        new Lazy<>(
            () ->
                filesFor(
                    dataset.hasDump() ? dataset.snapshot().get().classes().names() : Set.of()));
  }

  static RuleFile prelude() {
    return RuleFile.named(PRELUDE);
  }

  List<Definitions.Property> properties(String name) {
    List<Definitions.Property> found = new ArrayList<>();
    files.get().forEach(file -> found.addAll(file.properties(name)));
    return found;
  }

  /** Without those that have a default for every object, which would crowd each list of names. */
  Set<String> propertyNames() {
    Set<String> names = new TreeSet<>();
    files.get().forEach(file -> names.addAll(file.propertyNames()));
    names.removeIf(
        name ->
            properties(name).stream().anyMatch(rule -> rule.owner().equals("java.lang.Object")));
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

  private static List<RuleFile> filesFor(Set<String> classNames) {
    List<RuleFile> files = new ArrayList<>(List.of(prelude()));
    for (String line : RuleResources.read(LIBRARIES).lines().toList()) {
      if (!line.isBlank() && !line.startsWith("#")) {
        List<String> words = List.of(line.split(" ", -1));
        addFile(words.get(0), words.subList(1, words.size()), classNames, files);
      }
    }
    return files;
  }

  private static void addFile(
      String file, List<String> marks, Set<String> classNames, List<RuleFile> files) {
    if (marks.stream().anyMatch(mark -> classNames.contains(mark.replace(ALSO_SHADED, "")))) {
      files.add(RuleFile.named(file));
    }
    for (String mark : marks) {
      if (mark.startsWith(ALSO_SHADED)) {
        String original = mark.substring(ALSO_SHADED.length());
        String ending = "." + original;
        classNames.stream()
            .filter(name -> name.endsWith(ending))
            .sorted()
            .map(name -> name.substring(0, name.length() - original.length()))
            .forEach(
                prefix ->
                    files.add(RuleFile.shaded(file, KnownCode.domainOf(original) + ".", prefix)));
      }
    }
  }
}
