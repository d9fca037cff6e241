package dev.heapql.grammar;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;

/** Finds what a misspelt name was meant to be. */
public final class NearMatches {
  private static final int MOST = 3;

  private NearMatches() {}

  /** A question such as {@code Did you mean 'owner'?}, or nothing if no candidate is near. */
  public static String hint(String name, Collection<String> candidates) {
    return question(nearest(name, candidates));
  }

  public static String question(List<String> matches) {
    return matches.isEmpty() ? "" : "Did you mean '" + String.join("' or '", matches) + "'?";
  }

  /** The few candidates at the least edit distance from the name, if any is near enough. */
  public static List<String> nearest(String name, Collection<String> candidates) {
    String wanted = name.toLowerCase(Locale.ROOT);
    int best = Math.min(3, Math.max(1, wanted.length() / 3));
    TreeSet<String> nearest = new TreeSet<>();
    for (String candidate : candidates) {
      if (Math.abs(candidate.length() - wanted.length()) > best || candidate.equals(name)) {
        continue;
      }
      int distance = distance(wanted, candidate.toLowerCase(Locale.ROOT), best);
      if (distance < best) {
        best = distance;
        nearest.clear();
      }
      if (distance == best) {
        nearest.add(candidate);
      }
    }
    return nearest.stream().limit(MOST).toList();
  }

  /**
   * Damerau-Levenshtein distance: a transposition of two neighbours is one edit. Once it must be
   * above a limit, any number above that is given.
   */
  private static int distance(String a, String b, int limit) {
    int[] beforePrevious = new int[b.length() + 1];
    int[] previous = new int[b.length() + 1];
    Arrays.setAll(previous, j -> j);
    for (int i = 1; i <= a.length(); i++) {
      int[] current = new int[b.length() + 1];
      current[0] = i;
      int least = i;
      for (int j = 1; j <= b.length(); j++) {
        int replaced = previous[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        current[j] = Math.min(replaced, Math.min(previous[j], current[j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          current[j] = Math.min(current[j], beforePrevious[j - 2] + 1);
        }
        least = Math.min(least, current[j]);
      }
      if (least > limit) {
        return least;
      }
      beforePrevious = previous;
      previous = current;
    }
    return previous[b.length()];
  }
}
