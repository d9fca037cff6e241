package dev.heapql.model.collections;

import dev.heapql.model.classes.HeapClass;
import dev.heapql.work.Lazy;
import dev.heapql.work.RuleResources;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The layout rules that come with HeapQL, in a file for each library. A file is read only when a
 * class of its package is asked about, and a rule is parsed only when it is used.
 */
final class LibraryLayouts {
  private static final String FOLDER = "layouts/";
  private static final String START = "\ndefine layout on ";

  private static final Lazy<List<Library>> LIBRARIES = new Lazy<>(LibraryLayouts::readIndex);

  private final Map<String, List<Shaded>> byPackage = new ConcurrentHashMap<>();

  /** A rule file, and the package of its classes with a dot before and after. */
  private record Library(String dottedPackage, Lazy<List<LayoutRule>> rules) {}

  /** A library, and the length of the prefix that shading has given its classes, if any. */
  private record Shaded(Library library, int prefix) {}

  /** The rules that name a class, in the order of their file. */
  List<LayoutRule> on(HeapClass type) {
    String name = type.name();
    if (name.startsWith("java.")) {
      return List.of();
    }
    List<LayoutRule> found = new ArrayList<>();
    for (Shaded shaded : librariesOf(type.packageName())) {
      String original = name.substring(shaded.prefix());
      for (LayoutRule rule : shaded.library().rules().get()) {
        if (rule.owner.matches(original)) {
          found.add(rule);
        }
      }
    }
    return found;
  }

  static List<LayoutRule> all() {
    return LIBRARIES.get().stream().flatMap(library -> library.rules().get().stream()).toList();
  }

  private List<Shaded> librariesOf(String packageName) {
    List<Shaded> found = byPackage.get(packageName);
    if (found == null) {
      found = new ArrayList<>();
      String dotted = ".".concat(packageName).concat(".");
      for (Library library : LIBRARIES.get()) {
        int prefix = dotted.indexOf(library.dottedPackage());
        if (prefix >= 0) {
          found.add(new Shaded(library, prefix));
        }
      }
      byPackage.put(packageName, found);
    }
    return found;
  }

  private static List<Library> readIndex() {
    List<Library> libraries = new ArrayList<>();
    for (String line : RuleResources.read(FOLDER + "libraries.txt").split("\n", -1)) {
      if (line.isBlank() || line.startsWith("#")) {
        continue;
      }
      String[] words = line.strip().split(" ", -1);
      Lazy<List<LayoutRule>> rules =
          new Lazy<>(() -> rulesIn(RuleResources.read(FOLDER + words[0])));
      for (int i = 1; i < words.length; i++) {
        libraries.add(new Library(".".concat(words[i]).concat("."), rules));
      }
    }
    return libraries;
  }

  /** Each rule starts a line, and has no semicolon but its last. */
  private static List<LayoutRule> rulesIn(String file) {
    List<LayoutRule> rules = new ArrayList<>();
    for (int at = file.indexOf(START); at >= 0; at = file.indexOf(START, at + 1)) {
      int equals = file.indexOf(" =", at);
      String owner = file.substring(at + START.length(), equals);
      String role = file.substring(equals + 2, file.indexOf('(', equals)).strip();
      rules.add(
          LayoutRule.builtIn(
              owner.startsWith("\"")
                  ? LayoutClasses.quoted(owner.substring(1, owner.length() - 1))
                  : LayoutClasses.named(owner),
              LayoutRule.Role.valueOf(role.toUpperCase(Locale.ROOT)),
              file.substring(at, file.indexOf(';', equals))));
    }
    return rules;
  }
}
