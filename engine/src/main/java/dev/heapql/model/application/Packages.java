package dev.heapql.model.application;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Some packages, each with all that is below it. A member may also be the name of a class. */
final class Packages {
  /** The package of the classes that declare none. Nothing is below it. */
  static final String UNNAMED = "";

  private final Set<String> names;

  Packages(Collection<String> names) {
    this.names = Set.copyOf(names);
  }

  /** The package that a class is in. */
  static String of(String className) {
    return className.substring(0, Math.max(0, className.lastIndexOf('.')));
  }

  /** The nearest package that both are, or are below. */
  static String common(String one, String other) {
    String common = one;
    while (!common.equals(UNNAMED) && !(other + ".").startsWith(common + ".")) {
      common = of(common);
    }
    return common;
  }

  boolean cover(String className) {
    return nearestTo(className) != null;
  }

  /** The longest member that covers a class. */
  @Nullable String nearestTo(String className) {
    for (int end = className.length(); end > 0; end = endOfOuter(className, end)) {
      String outer = className.substring(0, end);
      if (names.contains(outer)) {
        return outer;
      }
    }
    return names.contains(UNNAMED) && of(className).equals(UNNAMED) ? UNNAMED : null;
  }

  boolean isEmpty() {
    return names.isEmpty();
  }

  /** In the order of the alphabet, and without those that are below another. */
  List<String> outermost() {
    return names.stream().filter(name -> !isBelowAnother(name)).sorted().toList();
  }

  private boolean isBelowAnother(String name) {
    String outer = nearestTo(of(name));
    return outer != null && !outer.equals(UNNAMED);
  }

  private static int endOfOuter(String name, int end) {
    return Math.max(name.lastIndexOf('.', end - 1), name.lastIndexOf('$', end - 1));
  }
}
