package dev.heapql.query.bind.definitions;

import dev.heapql.grammar.NearMatches;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Finds the classes of a dump that a name which it lacks may have been meant for. It is stricter
 * than the hint of an error, since each match stops assertions from passing: {@code
 * com.acme.Session} is no misspelling of Tomcat's {@code Session}.
 */
final class SimilarClasses {
  /** For each package or outer class, the full names of its classes by their simple names. */
  private final Map<String, Map<String, String>> byScope = new HashMap<>();

  private final Map<String, List<String>> bySimpleName = new HashMap<>();

  SimilarClasses(Collection<String> names) {
    for (String name : names) {
      byScope.computeIfAbsent(scopeOf(name), key -> new HashMap<>()).put(simpleNameOf(name), name);
      bySimpleName.computeIfAbsent(simpleNameOf(name), key -> new ArrayList<>()).add(name);
    }
  }

  List<String> to(String name) {
    String scope = scopeOf(name);
    String simple = simpleNameOf(name);
    if (simple.equals("*")) {
      return NearMatches.nearest(scope, byScope.keySet()).stream()
          .map(near -> near + ".*")
          .toList();
    }
    if (scope.isEmpty()) {
      return NearMatches.nearest(simple, bySimpleName.keySet()).stream()
          .map(near -> bySimpleName.getOrDefault(near, List.of()).get(0))
          .toList();
    }
    Map<String, String> siblings = byScope.getOrDefault(scope, Map.of());
    Stream<String> misspelt =
        NearMatches.nearest(simple, siblings.keySet()).stream().map(siblings::get);
    Stream<String> elsewhere =
        bySimpleName.getOrDefault(simple, List.of()).stream()
            .filter(other -> areRelated(scope, scopeOf(other)))
            .sorted();
    return Stream.concat(misspelt, elsewhere).limit(3).toList();
  }

  /** Whether a package is a misspelling of another, or a class may have moved between the two. */
  private static boolean areRelated(String scope, String other) {
    return organizationOf(scope).equals(organizationOf(other))
        || !NearMatches.nearest(scope, List.of(other)).isEmpty();
  }

  /** The first two parts of a package, such as {@code com.acme}. */
  private static String organizationOf(String scope) {
    int end = scope.indexOf('.', scope.indexOf('.') + 1);
    return end < 0 ? scope : scope.substring(0, end);
  }

  /** The package of a class, or the class that it is nested in. */
  private static String scopeOf(String name) {
    return name.substring(0, Math.max(0, lastSeparator(name))).replace('$', '.');
  }

  private static String simpleNameOf(String name) {
    return name.substring(lastSeparator(name) + 1);
  }

  private static int lastSeparator(String name) {
    return Math.max(name.lastIndexOf('.'), name.lastIndexOf('$'));
  }
}
