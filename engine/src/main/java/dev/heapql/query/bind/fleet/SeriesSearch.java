package dev.heapql.query.bind.fleet;

import dev.heapql.analysis.findings.Finding;
import dev.heapql.analysis.findings.GrowthFindings;
import dev.heapql.analysis.growth.DumpSummary;
import dev.heapql.analysis.growth.Series;
import dev.heapql.model.Snapshot;
import dev.heapql.model.values.DumpClock;
import dev.heapql.query.catalog.DumpSeries;
import dev.heapql.query.context.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Finds what has grown steadily, for a dump that is the latest of one program's in a fleet. */
public record SeriesSearch(DumpSet dumps, Context context) implements DumpSeries {
  @Override
  public boolean isLongEnough() {
    return series().isPresent();
  }

  @Override
  public List<Finding> steadyGrowth() {
    Snapshot own = context.snapshot();
    Series series =
        series().filter(found -> found.last().file().equals(own.file().path())).orElse(null);
    if (series == null) {
      return List.of();
    }
    context.note(
        "this is taken for the last of a series of %d dumps, from %s to %s"
            .formatted(series.dumps().size(), series.first().taken(), series.last().taken()));
    return SideBySide.within(
        memberOf(series.first()),
        context.tuning().bytesToShare(),
        first -> GrowthFindings.along(series, snapshotOf(first), own));
  }

  private Optional<Series> series() {
    Snapshot own = context.snapshot();
    return dumps.members().size() < Series.SHORTEST
        ? Optional.empty()
        : Series.around(own.file().path(), dumps.summaries(own.hidesSecrets(), this::summarize));
  }

  private DumpSet.Member memberOf(DumpSummary summary) {
    return dumps.members().stream()
        .filter(member -> member.file().equals(summary.file()))
        .findFirst()
        .orElseThrow();
  }

  private Snapshot snapshotOf(DumpSet.Opened dump) {
    return context.dataset().view().apply(dump.dataset().snapshot().get());
  }

  private List<DumpSummary> summarize() {
    List<DumpSummary> summaries = new ArrayList<>();
    new SideBySide<>(
            dumps.members(), dumps.mostAtOnce(), context.tuning().bytesToShare(), new Summarizer())
        .forEachRemaining(summary -> summary.ifPresent(summaries::add));
    return summaries;
  }

  /**
   * A damaged dump would look like a fall, and one without a time has no place, so both are left
   * out.
   */
  private final class Summarizer implements SideBySide.Visitor<Optional<DumpSummary>> {
    @Override
    public void visit(DumpSet.Opened dump, Consumer<Optional<DumpSummary>> emit) {
      Snapshot snapshot = snapshotOf(dump);
      emit.accept(
          snapshot.damage().isEmpty() && DumpClock.hasTime(snapshot)
              ? Optional.of(DumpSummary.of(snapshot))
              : Optional.empty());
    }

    @Override
    public Optional<DumpSummary> unreadable(DumpSet.Member dump, String cause) {
      return Optional.empty();
    }
  }
}
