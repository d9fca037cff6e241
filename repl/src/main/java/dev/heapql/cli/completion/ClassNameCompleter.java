package dev.heapql.cli.completion;

import dev.heapql.cli.completion.Completions.Choice;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Completes the names of a dump's classes, the most numerous first. */
final class ClassNameCompleter {
  private final Map<String, Long> instanceCounts;

  ClassNameCompleter(Map<String, Long> instanceCounts) {
    this.instanceCounts = instanceCounts;
  }

  /**
   * Finds classes by the start of their simple names, or else by camel humps: {@code CHM} or {@code
   * ConHaM} for {@code ConcurrentHashMap}. A choice is the simple name, unless classes share it.
   */
  List<Choice> bySimpleName(String typed) {
    List<String> found =
        select(name -> name.regionMatches(true, simpleStart(name), typed, 0, typed.length()));
    if (found.isEmpty()) {
      found = select(name -> matchesHumps(name, simpleStart(name), typed));
      // Whoever means an outer class should not have to choose among all its nested ones.
      found = withoutNestedOfOthers(found);
    }
    Map<String, Integer> uses = new HashMap<>();
    found.forEach(name -> uses.merge(simpleName(name), 1, Integer::sum));
    return found.stream()
        .map(
            name ->
                choice(uses.getOrDefault(simpleName(name), 0) > 1 ? name : simpleName(name), name))
        .toList();
  }

  /** Finds the next part of a qualified name: a package, or a class. */
  List<Choice> byQualifiedName(String typed) {
    int lastPart = typed.lastIndexOf('.') + 1;
    Map<String, Choice> choices = new LinkedHashMap<>();
    for (String name : select(name -> name.startsWith(typed))) {
      int dot = name.indexOf('.', typed.length());
      String text = dot < 0 ? name : name.substring(0, dot + 1);
      choices.computeIfAbsent(
          text,
          key -> new Choice(text, text.substring(lastPart), dot < 0 ? count(name) : "", false));
    }
    return List.copyOf(choices.values());
  }

  private List<String> select(Predicate<String> matches) {
    return instanceCounts.keySet().stream()
        .filter(matches)
        .filter(ClassNameCompleter::canBeTyped)
        .toList();
  }

  private static List<String> withoutNestedOfOthers(List<String> names) {
    Set<String> all = new HashSet<>(names);
    return names.stream().filter(name -> !all.contains(outerName(name))).toList();
  }

  /** The class that a nested or array class is named after, or empty. */
  private static String outerName(String name) {
    int end = name.indexOf('$') < 0 ? name.indexOf('[') : name.indexOf('$');
    return end < 0 ? "" : name.substring(0, end);
  }

  /** Leaves out lambdas' and other hidden classes, whose names are not words of the language. */
  private static boolean canBeTyped(String name) {
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (!Character.isLetterOrDigit(c) && "._$[]".indexOf(c) < 0) {
        return false;
      }
    }
    return !name.contains("$$Lambda");
  }

  /**
   * Each capital that was typed may skip to the next such capital. Other letters must follow on.
   */
  private static boolean matchesHumps(String name, int start, String typed) {
    int position = start;
    for (int i = 0; i < typed.length(); i++, position++) {
      char c = typed.charAt(i);
      if (Character.isUpperCase(c)) {
        position = name.indexOf(c, position);
      }
      if (position < 0 || position >= name.length() || name.charAt(position) != c) {
        return false;
      }
    }
    return true;
  }

  private Choice choice(String text, String name) {
    return new Choice(text, text, count(name), false);
  }

  private String count(String name) {
    return Long.toString(instanceCounts.getOrDefault(name, 0L));
  }

  private static int simpleStart(String name) {
    return name.lastIndexOf('.') + 1;
  }

  private static String simpleName(String name) {
    return name.substring(simpleStart(name));
  }
}
