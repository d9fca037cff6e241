package dev.heapql.gclog.summary;

import dev.heapql.work.Doubt;
import java.util.Optional;

/** What a run's live memory does, or why that is not known. */
public enum Verdict {
  RISES(Trend.CLIMBING, "climbing"),
  FILLS_THE_HEAP(Trend.CLIMBING, "climbing until the heap was full"),
  LEVEL(Trend.STEADY, "steady"),
  FALLS(Trend.FALLING, "falling"),
  TOO_FEW(Trend.UNKNOWN, "too few collections saw the old generation"),
  TOO_BUNCHED(Trend.UNKNOWN, "the old generation was collected in only a part of the run"),
  TOO_UNEVEN(Trend.UNKNOWN, "its figures are too uneven or too coarse");

  private final Trend trend;
  private final String words;

  Verdict(Trend trend, String words) {
    this.trend = trend;
    this.words = words;
  }

  public Trend trend() {
    return trend;
  }

  String words() {
    return words;
  }

  /** The doubt of an answer that rests on an unknown trend. */
  public Optional<Doubt> doubt() {
    return trend != Trend.UNKNOWN
        ? Optional.empty()
        : Optional.of(
            new Doubt(
                "the trend of a run is unknown, as " + words,
                "Run for longer, or force a full collection at intervals, as 'jcmd PID GC.run' does."));
  }
}
