package dev.heapql.query.builtin.sources;

import static java.util.stream.Collectors.joining;

import dev.heapql.gclog.GcEvent;
import dev.heapql.gclog.GcRuntime;
import dev.heapql.gclog.summary.GcSummary;
import dev.heapql.gclog.summary.Trend;
import dev.heapql.query.context.Context;
import dev.heapql.work.Doubt;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import org.jspecify.annotations.Nullable;

/**
 * The doubts of one query about what a GC log cannot tell. Each is raised as a column is read, so a
 * query that does not use the column has none.
 */
final class GcLogDoubts {
  private static final int PIDS_NAMED = 10;
  private static final Doubt ONLY_SLOW_COLLECTIONS =
      new Doubt(
          "ART logged only the collections that were slow or explicit",
          "With -XX:LongGCLogThreshold=0 in the property dalvik.vm.extra-opts, it logs all those of an app in the foreground.");

  private record ArtRun(@Nullable Long pid, int run) {
    ArtRun(GcEvent event) {
      this(event.pid(), event.run());
    }
  }

  private final Context context;
  private final Set<String> untoldColumns = new ConcurrentSkipListSet<>();
  private final Set<ArtRun> measuredRuns = ConcurrentHashMap.newKeySet();
  private final Set<ArtRun> fullyLoggedRuns = ConcurrentHashMap.newKeySet();
  private final Set<Long> pids = ConcurrentHashMap.newKeySet();
  private volatile boolean hasCauses;
  private volatile boolean sawEnd;

  GcLogDoubts(Context context) {
    this.context = context;
  }

  /** Learns from each collection of the log, whether or not the query selects it. */
  void see(GcEvent event) {
    if (event.runtime() == GcRuntime.ART && event.showsThatAllAreLogged()) {
      fullyLoggedRuns.add(new ArtRun(event));
    }
    if (event.pid() != null) {
      pids.add(event.pid());
    }
    if (!hasCauses && event.cause() != null) {
      hasCauses = true;
    }
  }

  void seeEnd() {
    sawEnd = true;
  }

  /** A process that has no collection in the log is more likely mistyped than healthy. */
  void seekProcess(Object pid, Context statement) {
    statement.doubt(
        List.of(this, pid),
        () ->
            sawEnd && pid instanceof Number sought && !pids.contains(sought.longValue())
                ? Optional.of(noSuchProcess(sought))
                : Optional.empty());
  }

  /** Some pauses have no cause of their own, so only a log that has none at all lacks them. */
  @Nullable String cause(GcEvent event) {
    if (event.cause() == null && !hasCauses) {
      context.doubt(
          List.of(this, "cause"),
          () -> hasCauses ? Optional.empty() : Optional.of(untold("cause")));
    }
    return event.cause();
  }

  /** A figure that every collection has, though its log may not give it. */
  <T> @Nullable T required(String column, @Nullable T value) {
    if (value == null && untoldColumns.add(column)) {
      context.doubt(
          List.of(this, "untold"), () -> Optional.of(untold(String.join(", ", untoldColumns))));
    }
    return value;
  }

  /** A size of the heap. A HotSpot pause that only marks has none, and so lacks none. */
  @Nullable Long size(String column, GcEvent event, @Nullable Long value) {
    boolean onlyMarks =
        event.runtime() == GcRuntime.HOTSPOT && event.used() == null && !event.isWholeCollection();
    return onlyMarks ? value : required(column, value);
  }

  /** What a collection cost, which those that ART left out of its log did too. */
  @Nullable Double cost(String column, GcEvent event, @Nullable Double value) {
    if (event.runtime() == GcRuntime.ART && measuredRuns.add(new ArtRun(event))) {
      context.doubt(
          List.of(this, "slow"),
          () ->
              fullyLoggedRuns.containsAll(measuredRuns)
                  ? Optional.empty()
                  : Optional.of(ONLY_SLOW_COLLECTIONS));
    }
    return required(column, value);
  }

  /** A figure that takes all of a run's collections. */
  <T> T ofAll(GcSummary run, T value) {
    if (!run.hasEveryCollection()) {
      context.doubt(ONLY_SLOW_COLLECTIONS);
    }
    return value;
  }

  /** A figure of all a run's pauses. It is null if the log gives none. */
  @Nullable Double ofPauses(GcSummary run, double value) {
    if (run.pauses().count() < run.collections()) {
      required("pause", null);
    }
    return run.pauses().count() == 0 ? null : ofAll(run, value);
  }

  @Nullable Long freed(GcSummary run) {
    Long freed = required("freed", run.freed());
    return freed == null ? null : ofAll(run, freed);
  }

  Trend trend(GcSummary run) {
    run.verdict().doubt().ifPresent(context::doubt);
    return run.verdict().trend();
  }

  @Nullable Double growthPerMinute(GcSummary run) {
    Double growth = run.bytesPerMinute();
    return trend(run) == Trend.UNKNOWN ? growth : required("time", growth);
  }

  private Doubt noSuchProcess(Number pid) {
    String logged =
        pids.stream().sorted().limit(PIDS_NAMED).map(String::valueOf).collect(joining(", "));
    return new Doubt(
        "the log has no collection of process " + pid,
        pids.isEmpty()
            ? "It gives no pids: leave out the condition, or log them."
            : "It has those of " + logged + (pids.size() > PIDS_NAMED ? " and others." : "."));
  }

  private static Doubt untold(String columns) {
    return new Doubt(
        "the log does not give every collection's " + columns,
        "Log with -Xlog:gc*:file=gc.log:time,uptime, on Java 8 with -Xloggc:gc.log -XX:+PrintGCDetails -XX:+PrintGCDateStamps, or with logcat -v threadtime.");
  }
}
