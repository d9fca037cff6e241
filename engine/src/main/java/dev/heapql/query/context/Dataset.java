package dev.heapql.query.context;

import dev.heapql.ErrorCode;
import dev.heapql.android.accepted.AcceptedFile;
import dev.heapql.android.inspection.CustomInspectors;
import dev.heapql.model.Snapshot;
import dev.heapql.store.Store;
import dev.heapql.work.QueryError;
import dev.heapql.work.ReadableFiles;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * What queries are asked of.
 *
 * @param snapshot throws a {@link QueryError} unless it {@code hasDump}
 * @param store where queries spill to
 * @param baseline throws one unless it {@code hasBaseline}
 * @param view how it sees a snapshot, which goes for any other dump that a query opens too
 * @param inspectors the embedding program's, for {@code leaks()}
 */
public record Dataset(
    boolean hasDump,
    Supplier<Snapshot> snapshot,
    Supplier<Store> store,
    boolean includesUnreachable,
    boolean hasBaseline,
    Supplier<Dataset> baseline,
    CustomInspectors inspectors,
    AcceptedFile acceptedLeaks,
    ReadableFiles readableFiles,
    Tuning tuning,
    UnaryOperator<Snapshot> view) {
  public static final Dataset NONE =
      withoutDump(Store::temporary, ReadableFiles.ALL, Tuning.DEFAULT);

  public static Dataset withoutDump(
      Supplier<Store> store, ReadableFiles readableFiles, Tuning tuning) {
    return new Dataset(
        false,
        Dataset::noDump,
        store,
        false,
        false,
        Dataset::noBaseline,
        CustomInspectors.NONE,
        AcceptedFile.NONE,
        readableFiles,
        tuning,
        UnaryOperator.identity());
  }

  /** The same dump and baseline, seen in another way. */
  public Dataset map(UnaryOperator<Snapshot> further) {
    return new Dataset(
        hasDump,
        () -> further.apply(snapshot.get()),
        store,
        includesUnreachable,
        hasBaseline,
        () -> baseline.get().map(further),
        inspectors,
        acceptedLeaks,
        readableFiles,
        tuning,
        seen -> further.apply(view.apply(seen)));
  }

  private static Snapshot noDump() {
    throw new QueryError(ErrorCode.NO_DUMP, null, "this needs a heap dump, and none is open");
  }

  @SuppressWarnings("DoNotCallSuggester") // It stands in for a supplier.
  public static Dataset noBaseline() {
    throw new QueryError(ErrorCode.NO_BASELINE, null, "this needs an earlier dump to compare with");
  }
}
