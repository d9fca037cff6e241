package dev.heapql.cli.mcp;

import static java.util.stream.Collectors.joining;

import dev.heapql.ProgressListener;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;

/** Follows the building of the index of a dump and of its baseline. */
final class IndexProgress implements ProgressListener {
  private final Map<String, Double> running = new ConcurrentSkipListMap<>();
  private final AtomicLong stagesEnded = new AtomicLong();

  @Override
  public void progress(String stage, double fraction) {
    if (fraction < 1) {
      running.put(stage, fraction);
    } else {
      stagesEnded.incrementAndGet();
      running.remove(stage);
    }
  }

  boolean isBuilding() {
    return !running.isEmpty();
  }

  long stagesEnded() {
    return stagesEnded.get();
  }

  /** Such as {@code dominators 40%}. */
  String describe() {
    return running.entrySet().stream()
        .map(stage -> stage.getKey() + " " + (int) (100 * stage.getValue()) + "%")
        .collect(joining(", "));
  }
}
