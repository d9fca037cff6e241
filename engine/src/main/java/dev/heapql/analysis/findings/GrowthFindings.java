package dev.heapql.analysis.findings;

import dev.heapql.analysis.growth.Growth;
import dev.heapql.analysis.growth.Series;
import dev.heapql.model.Snapshot;
import dev.heapql.model.trace.Holder;
import dev.heapql.model.trace.Holders;
import dev.heapql.work.Amounts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/** Sums up, for each cause, what has grown since a baseline or through a series of dumps. */
public final class GrowthFindings {
  private static final long LEAST_BYTES = 64 << 10;
  private static final long LEAST_PROBLEM_BYTES = 4 << 20;

  /** The shares of the later heap that a note and a problem have gained. */
  private static final double NOTE_SHARE = 0.02;

  private static final double PROBLEM_SHARE = 0.1;

  /** Finding a change's cause takes a walk, and the small changes are very many. */
  private static final int MOST_CHANGES = 1000;

  private final Snapshot current;
  private final long heapBytes;
  private final FindingKind kind;

  /** What follows "has grown by so much". */
  private final String when;

  private GrowthFindings(Snapshot current, FindingKind kind, String when) {
    this.current = current;
    this.heapBytes = current.dominators().total();
    this.kind = kind;
    this.when = when;
  }

  public static List<Finding> between(Snapshot baseline, Snapshot current) {
    return new GrowthFindings(current, FindingKind.GROWTH, "since the baseline")
        .find(baseline, change -> true);
  }

  /** What has grown steadily from the first dump of a series to its last. */
  public static List<Finding> along(Series series, Snapshot first, Snapshot last) {
    Duration time = Duration.between(series.first().taken(), series.last().taken());
    String when = "steadily, over %d dumps and %s".formatted(series.dumps().size(), describe(time));
    return new GrowthFindings(last, FindingKind.STEADY_GROWTH, when).find(first, series::climbs);
  }

  private static String describe(Duration time) {
    if (time.toMinutes() < 2) {
      return String.format(Locale.ROOT, "%.1f seconds", time.toMillis() / 1000.0);
    }
    return time.toHours() < 2
        ? time.toMinutes() + " minutes"
        : Amounts.count(time.toHours()) + " hours";
  }

  private List<Finding> find(Snapshot earlier, Predicate<Growth.Change> counts) {
    Map<String, List<Growth.Change>> byCause = new LinkedHashMap<>();
    List<Growth.Change> changes = Growth.between(earlier, current, false);
    for (Growth.Change change : changes.subList(0, Math.min(MOST_CHANGES, changes.size()))) {
      String cause = counts.test(change) ? change.cause() : null;
      if (cause != null) {
        byCause.computeIfAbsent(cause, absent -> new ArrayList<>()).add(change);
      }
    }

    return byCause.entrySet().stream()
        .map(cause -> finding(cause.getKey(), cause.getValue()))
        .filter(this::isWorthTelling)
        .toList();
  }

  private boolean isWorthTelling(Finding finding) {
    return finding.bytes() >= Math.max(LEAST_BYTES, NOTE_SHARE * heapBytes);
  }

  /** The changes come largest first. */
  private Finding finding(String cause, List<Growth.Change> changes) {
    long gained = changes.stream().mapToLong(Growth.Change::shallowDelta).sum();
    Growth.Change largest = changes.get(0);
    String summary =
        "What %s holds has grown by %s %s, above all in %s, from %s to %s. Check that it is bounded."
            .formatted(
                cause,
                Amounts.bytes(gained),
                when,
                largest.className(),
                Amounts.count(largest.count() - largest.countDelta()),
                Amounts.count(largest.count(), "object", "objects"));
    return new Finding(
        Severity.problemIf(gained >= Math.max(LEAST_PROBLEM_BYTES, PROBLEM_SHARE * heapBytes)),
        kind.name(),
        summary,
        cause,
        gained,
        largest.example(),
        kind == FindingKind.GROWTH ? "growth() limit 20" : climbOf(largest));
  }

  /** A query for the objects of a change in each dump. */
  private String climbOf(Growth.Change change) {
    String className = current.objects().classOf(change.example()).name();
    Holder holder = Holders.of(current).of(change.example());
    // The name of any other holder may quote the heap, or differ from dump to dump.
    String ofHolder =
        holder != null && holder.kind() == Holder.Kind.FIELD
            ? " and o.@holder = " + quoted(holder.name())
            : "";
    return "each(select count(*) count, sum(o.@shallow) bytes from objects() o where o.@class = %s%s) order by taken"
        .formatted(quoted(className), ofHolder);
  }

  private static String quoted(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
