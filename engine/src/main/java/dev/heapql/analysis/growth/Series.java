package dev.heapql.analysis.growth;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Three or more dumps of one program, the earliest first. */
public record Series(List<DumpSummary> dumps) {
  public static final int SHORTEST = 3;

  /** A single jump is a cache that was filled or a feature that was used, and not a climb. */
  private static final double LARGEST_SHARE_OF_ONE_STEP = 0.8;

  /** A fall of up to this share of the whole gain is noise. */
  private static final double NOISE = 0.02;

  /** The series that this file is part of, if there is one. */
  public static Optional<Series> around(Path file, List<DumpSummary> all) {
    return all.stream()
        .filter(dump -> dump.file().equals(file))
        .findFirst()
        .map(
            own ->
                all.stream()
                    .filter(dump -> dump.program().equals(own.program()))
                    .sorted(Comparator.comparing(DumpSummary::taken))
                    .toList())
        .filter(dumps -> dumps.size() >= SHORTEST)
        .map(Series::new);
  }

  public DumpSummary first() {
    return dumps.get(0);
  }

  public DumpSummary last() {
    return dumps.get(dumps.size() - 1);
  }

  /** Whether some objects grew in most steps, and in the last third of them, and never fell. */
  public boolean climbs(Growth.Change change) {
    long gain = last().bytesOf(change) - first().bytesOf(change);
    int steps = dumps.size() - 1;
    int rises = 0;
    for (int step = 0; step < steps; step++) {
      long rise = dumps.get(step + 1).bytesOf(change) - dumps.get(step).bytesOf(change);
      if (rise < -NOISE * gain || rise > LARGEST_SHARE_OF_ONE_STEP * gain) {
        return false;
      }
      rises += rise > 0 ? 1 : 0;
    }
    long lateGain = last().bytesOf(change) - dumps.get(2 * steps / 3).bytesOf(change);
    return gain > 0 && 3 * rises >= 2 * steps && lateGain > NOISE * gain;
  }
}
