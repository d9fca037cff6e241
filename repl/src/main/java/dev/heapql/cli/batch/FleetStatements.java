package dev.heapql.cli.batch;

import dev.heapql.Query;
import dev.heapql.grammar.Lexeme;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Divides a run's statements between the fleet, on which each runs once, and the dumps, on every
 * one of which it runs. A statement is the fleet's if it calls {@code each}, or uses a name that
 * was made so.
 */
final class FleetStatements {
  private final List<Query> all;
  private final Set<Integer> onFleet = new HashSet<>();
  private final Set<Integer> onDumps = new HashSet<>();

  /** Takes all the statements of the run, in order. */
  FleetStatements(List<Query> all, boolean hasOtherWork) {
    this.all = all;
    findUsesOfEach();
    boolean asksEachDump =
        hasOtherWork
            || onFleet.isEmpty()
            || IntStream.range(0, all.size())
                .anyMatch(i -> !onFleet.contains(i) && !isDefinition(i));
    IntStream.range(0, all.size())
        .filter(i -> asksEachDump && !onFleet.contains(i))
        .forEach(onDumps::add);
    addDefinitions();
  }

  boolean isOnFleet(int statement) {
    return onFleet.contains(statement);
  }

  boolean isOnDumps(int statement) {
    return onDumps.contains(statement);
  }

  boolean usesFleet() {
    return !onFleet.isEmpty();
  }

  private void findUsesOfEach() {
    Set<String> names = new HashSet<>();
    for (int i = 0; i < all.size(); i++) {
      List<String> words = wordsOf(i);
      boolean isFleets =
          Collections.indexOfSubList(words, List.of("each", "(")) >= 0
              || words.stream().anyMatch(names::contains);
      String defined = isDefinition(i) ? words.get(1) : "_";
      if (isFleets) {
        onFleet.add(i);
        names.add(defined);
      } else {
        names.remove(defined);
      }
    }
  }

  /**
   * Any {@code define} may bear on the fleet's statements. A {@code let} does only if they name it.
   */
  private void addDefinitions() {
    Set<String> used = new HashSet<>();
    for (int i = all.size() - 1; i >= 0; i--) {
      List<String> words = wordsOf(i);
      boolean isNeeded =
          !used.isEmpty()
              && isDefinition(i)
              && (words.get(0).equals("define") || used.contains(words.get(1)));
      if (isNeeded || onFleet.contains(i) || !onDumps.contains(i)) {
        onFleet.add(i);
        used.addAll(words);
      }
    }
  }

  private boolean isDefinition(int statement) {
    return Set.of("let", "define").contains(wordsOf(statement).get(0));
  }

  private List<String> wordsOf(int statement) {
    return Lexeme.significant(all.get(statement).text()).stream()
        .map(word -> word.text().replace("`", "").toLowerCase(Locale.ROOT))
        .toList();
  }
}
