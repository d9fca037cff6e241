package dev.heapql.android.accepted;

import static dev.heapql.android.accepted.LeakSignature.UNNAMED;

import dev.heapql.work.Job;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * Pairs the causes in a dump with the entries that accept them. An entry accepts one cause at most,
 * so that a new leak cannot hide behind an old one that still occurs.
 *
 * <p>Equal signatures pair first. But R8 merges other classes in each build, so that one build has
 * a {@code *} where another has a name. What is left over is therefore paired loosely, by the
 * augmenting paths of a bipartite matching.
 */
public final class EntryMatching {
  private final Set<LeakSignature> entries;
  private final Map<LeakSignature, SignedCause> causes;
  private final boolean isMinified;
  private final BiPredicate<LeakSignature, LeakSignature> isOtherRoute;
  private final Map<LeakSignature, LeakSignature> causeByEntry = new HashMap<>();

  private EntryMatching(
      Set<LeakSignature> entries,
      Map<LeakSignature, SignedCause> causes,
      boolean isMinified,
      BiPredicate<LeakSignature, LeakSignature> isOtherRoute) {
    this.entries = entries;
    this.causes = causes;
    this.isMinified = isMinified;
    this.isOtherRoute = isOtherRoute;
  }

  /**
   * The entry for each cause that has one.
   *
   * @param causes by their signatures, with ordinals
   * @param isMinified whether the dump's names were restored by a mapping
   * @param isOtherRoute whether an entry is a cause by another route, which the dump has too
   */
  public static Map<LeakSignature, LeakSignature> entryByCause(
      Set<LeakSignature> entries,
      Map<LeakSignature, SignedCause> causes,
      boolean isMinified,
      BiPredicate<LeakSignature, LeakSignature> isOtherRoute) {
    EntryMatching matching = new EntryMatching(entries, causes, isMinified, isOtherRoute);
    for (LeakSignature cause : causes.keySet()) {
      if (entries.contains(cause)) {
        matching.causeByEntry.put(cause, cause);
      }
    }
    for (LeakSignature cause : causes.keySet()) {
      if (!entries.contains(cause)) {
        matching.pair(cause, new HashSet<>());
      }
    }
    Map<LeakSignature, LeakSignature> entryByCause = new HashMap<>();
    matching.causeByEntry.forEach((entry, cause) -> entryByCause.put(cause, entry));
    return entryByCause;
  }

  /** Takes a free entry, or else one whose cause can take another. */
  private boolean pair(LeakSignature cause, Set<LeakSignature> tried) {
    Job.checkpoint();
    List<LeakSignature> fitting =
        entries.stream()
            .filter(entry -> fits(entry, cause) || isOtherRoute.test(entry, cause))
            .toList();
    for (LeakSignature entry : fitting) {
      if (causeByEntry.putIfAbsent(entry, cause) == null) {
        return true;
      }
    }
    for (LeakSignature entry : fitting) {
      LeakSignature rival = causeByEntry.get(entry);
      if (rival != null && tried.add(entry) && pair(rival, tried)) {
        causeByEntry.put(entry, cause);
        return true;
      }
    }
    return false;
  }

  private boolean fits(LeakSignature entry, LeakSignature cause) {
    if (!isMinified) {
      return entry.withOrdinal(1).equals(cause.withOrdinal(1));
    }
    SignedCause signed = causes.get(cause);
    boolean hidesNames = signed != null && signed.hasMergedClass();
    return align(List.of(entry.leakedClass()), List.of(cause.leakedClass()), hidesNames)
        && align(entry.steps(), cause.steps(), hidesNames);
  }

  /** Whether the two can be one path, if a {@code *} stands for one or more steps of the other. */
  private static boolean align(List<String> entry, List<String> cause, boolean hidesNames) {
    // Whether the first i steps of the entry can be the first j of the cause.
    boolean[][] aligned = new boolean[entry.size() + 1][cause.size() + 1];
    aligned[0][0] = true;
    for (int i = 0; i < entry.size(); i++) {
      for (int j = 0; j < cause.size(); j++) {
        if (!aligned[i][j]) {
          continue;
        }
        aligned[i + 1][j + 1] |= entry.get(i).equals(cause.get(j));
        for (int end = j; end < cause.size() && covers(entry.get(i), cause.get(end), true); end++) {
          aligned[i + 1][end + 1] = true;
        }
        for (int end = i;
            end < entry.size() && covers(cause.get(j), entry.get(end), hidesNames);
            end++) {
          aligned[end + 1][j + 1] = true;
        }
      }
    }
    return aligned[entry.size()][cause.size()];
  }

  private static boolean covers(String wildcard, String step, boolean mayHideName) {
    return wildcard.equals(UNNAMED)
        && (mayHideName ? !LeakSignature.isOrigin(step) : LeakSignature.isUnnamed(step));
  }
}
