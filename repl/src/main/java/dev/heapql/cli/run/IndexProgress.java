package dev.heapql.cli.run;

import dev.heapql.ProgressListener;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Follows the building of the index of a dump and of its baseline, for those who wait for it. */
public final class IndexProgress implements ProgressListener {
  /** In the order in which they started. */
  private final Map<String, Double> running = new LinkedHashMap<>();

  private long stagesEnded;

  @Override
  public synchronized void progress(String stage, double fraction) {
    if (fraction < 1) {
      running.put(stage, fraction);
    } else {
      stagesEnded++;
      running.remove(stage);
    }
  }

  public synchronized boolean isBuilding() {
    return !running.isEmpty();
  }

  public synchronized long stagesEnded() {
    return stagesEnded;
  }

  /** A stage that is being built, and how far it is, from 0 to 1. */
  public record Step(String stage, double fraction) {
    /** Such as {@code dominators 40%}. */
    @Override
    public String toString() {
      return stage + " " + (int) (100 * fraction) + "%";
    }
  }

  /** The stage that started last, which is the one that the others wait for. */
  public synchronized Optional<Step> current() {
    return running.entrySet().stream()
        .reduce((earlier, later) -> later)
        .map(stage -> new Step(stage.getKey(), stage.getValue()));
  }
}
