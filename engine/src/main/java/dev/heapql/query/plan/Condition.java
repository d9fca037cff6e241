package dev.heapql.query.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * One of the conditions that {@code and} joins.
 *
 * @param match the two sides, if it holds exactly when they have a key in common
 */
public record Condition(Scalar test, String text, List<Side> match) {

  /**
   * One side of an equality, or of an {@code in}.
   *
   * @param single whether there is always exactly one key
   */
  public record Side(Slots uses, boolean single, Function<Frame, Iterable<?>> keys) {

    /** Each pair of a key of this side and one of the other. */
    Side and(Side other) {
      return new Side(
          uses.plus(other.uses),
          single && other.single,
          frame ->
              Rows.<Object, Object>flatMap(
                  keys.apply(frame),
                  first -> Rows.map(other.keys.apply(frame), second -> List.of(first, second))));
    }
  }

  /**
   * The match that holds when any of several does. There is none unless all of them are between the
   * same two sets of sources.
   */
  public static List<Side> anyOf(List<List<Side>> matches) {
    if (matches.stream().anyMatch(List::isEmpty)) {
      return List.of();
    }
    Slots firstUses = matches.get(0).get(0).uses();
    Slots secondUses = matches.get(0).get(1).uses();
    List<Side> firsts = new ArrayList<>();
    List<Side> seconds = new ArrayList<>();
    for (List<Side> match : matches) {
      int first = match.get(0).uses().equals(firstUses) ? 0 : 1;
      if (!match.get(first).uses().equals(firstUses)
          || !match.get(1 - first).uses().equals(secondUses)) {
        return List.of();
      }
      firsts.add(match.get(first));
      seconds.add(match.get(1 - first));
    }
    return matches.size() == 1 ? matches.get(0) : List.of(numbered(firsts), numbered(seconds));
  }

  /** All the keys, each paired with the number of its side, so that it meets only its partner's. */
  private static Side numbered(List<Side> sides) {
    List<Integer> numbers = IntStream.range(0, sides.size()).boxed().toList();
    return new Side(
        sides.get(0).uses(),
        false,
        frame ->
            Rows.<Integer, Object>flatMap(
                numbers,
                number ->
                    Rows.map(sides.get(number).keys().apply(frame), key -> List.of(number, key))));
  }

  /** What this takes from beyond the sources of its own query. */
  public Inputs inputsBeyond(Slots own) {
    for (int side = 0; side < match.size(); side++) {
      Side outer = match.get(side);
      boolean separate =
          !outer.uses().overlaps(own) && match.get(1 - side).uses().minus(own).isEmpty();
      if (separate && outer.single() && !outer.uses().isEmpty()) {
        return Inputs.key(outer);
      }
    }
    return Inputs.rows(test.uses().minus(own));
  }
}
