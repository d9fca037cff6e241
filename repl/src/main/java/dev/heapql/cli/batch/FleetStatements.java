package dev.heapql.cli.batch;

import dev.heapql.Query;
import dev.heapql.cli.run.Input;
import dev.heapql.grammar.Lexeme;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Divides a run's statements and scripts between the fleet, on which each runs once, and the dumps,
 * on every one of which it runs. One is the fleet's if it calls {@code each}, or uses a name that
 * was made so.
 */
final class FleetStatements {
  private static final Pattern TOKEN_OF_SCRIPT = Pattern.compile("[\\w.]+|\\(");

  /** The words of each, in lower case. */
  private final List<List<String>> all;

  private final Set<Integer> onFleet = new HashSet<>();
  private final Set<Integer> onDumps = new HashSet<>();

  /** Takes the words of all the run's statements and scripts, in order. */
  FleetStatements(List<List<String>> all, boolean hasExports) {
    this.all = all;
    findUsesOfEach();
    boolean asksEachDump =
        hasExports
            || onFleet.isEmpty()
            || IntStream.range(0, all.size())
                .anyMatch(i -> !onFleet.contains(i) && !isDefinition(i));
    IntStream.range(0, all.size())
        .filter(i -> asksEachDump && !onFleet.contains(i))
        .forEach(onDumps::add);
    addDefinitions();
  }

  static List<String> wordsOf(Query statement) {
    return Lexeme.significant(statement.text()).stream()
        .map(word -> word.text().replace("`", "").toLowerCase(Locale.ROOT))
        .toList();
  }

  /**
   * Its queries are in its strings. The first word keeps a script that starts with {@code let} from
   * being a definition.
   */
  static List<String> wordsOf(Input script) {
    return Stream.concat(
            Stream.of(""),
            TOKEN_OF_SCRIPT
                .matcher(script.text())
                .results()
                .map(word -> word.group().toLowerCase(Locale.ROOT)))
        .toList();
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

  boolean usesDumps() {
    return !onDumps.isEmpty() || !usesFleet();
  }

  private void findUsesOfEach() {
    Set<String> names = new HashSet<>();
    for (int i = 0; i < all.size(); i++) {
      List<String> words = all.get(i);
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
      List<String> words = all.get(i);
      boolean isNeeded =
          !used.isEmpty()
              && isDefinition(i)
              && (words.get(0).equals("define") || used.contains(words.get(1)));
      if (isNeeded || !onDumps.contains(i)) {
        onFleet.add(i);
        used.addAll(words);
      }
    }
  }

  private boolean isDefinition(int statement) {
    return Set.of("let", "define").contains(all.get(statement).get(0));
  }
}
