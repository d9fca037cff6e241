package dev.heapql.query.bind.fleet;

import dev.heapql.analysis.findings.Finding;
import dev.heapql.analysis.findings.GrowthFindings;
import dev.heapql.analysis.growth.DumpSummary;
import dev.heapql.analysis.growth.Series;
import dev.heapql.model.Snapshot;
import dev.heapql.query.context.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Finds what has grown steadily, for a dump that is the latest of one program's in a fleet. */
public record SeriesSearch(DumpSet dumps, Context context) {
  public List<Finding> find() {
    Snapshot last = context.snapshot();
    if (dumps.members().size() < Series.SHORTEST) {
      return List.of();
    }
    return Series.endingIn(
            last.file().path(), dumps.summaries(last.hidesSecrets(), this::summarize))
        .map(
            series ->
                SideBySide.within(
                    memberOf(series.first()),
                    context.tuning().bytesToShare(),
                    first -> GrowthFindings.along(series, snapshotOf(first), last)))
        .orElse(List.of());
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
   * A damaged dump would look like a fall, so it is left out. Its own findings tell of the damage.
   */
  private final class Summarizer implements SideBySide.Visitor<Optional<DumpSummary>> {
    @Override
    public void visit(DumpSet.Opened dump, Consumer<Optional<DumpSummary>> emit) {
      Snapshot snapshot = snapshotOf(dump);
      emit.accept(
          snapshot.damage().isEmpty() ? Optional.of(DumpSummary.of(snapshot)) : Optional.empty());
    }

    @Override
    public Optional<DumpSummary> unreadable(DumpSet.Member dump, String cause) {
      return Optional.empty();
    }
  }
}
