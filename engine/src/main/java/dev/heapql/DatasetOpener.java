package dev.heapql;

import dev.heapql.android.inspection.CustomInspectors;
import dev.heapql.hprof.DumpFile;
import dev.heapql.model.Snapshot;
import dev.heapql.model.SnapshotOptions;
import dev.heapql.model.application.ApplicationCode;
import dev.heapql.model.classes.Names;
import dev.heapql.query.context.Dataset;
import dev.heapql.query.context.Tuning;
import dev.heapql.store.Cache;
import dev.heapql.store.Store;
import dev.heapql.work.InputError;
import dev.heapql.work.Lazy;
import dev.heapql.work.Lifetime;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns a heap's options and files into what its queries read, whose indexes open on first use. */
final class DatasetOpener {
  /** Building such an index takes about as long as finding it in a large cache. */
  private static final long SMALL_INDEX_BYTES = 32 << 20;

  private final HeapOptions options;

  /** Closes all that is opened here. */
  private final Lifetime lifetime;

  private final @Nullable DumpFile file;

  DatasetOpener(HeapOptions options, Lifetime lifetime, @Nullable DumpFile file) {
    this.options = options;
    this.lifetime = lifetime;
    this.file = file;
  }

  Dataset open(@Nullable DumpFile baselineFile) {
    Dataset baseline = null;
    if (baselineFile != null) {
      Path mapping = options.baselineMapping != null ? options.baselineMapping : options.mapping;
      baseline = datasetOf(baselineFile, mapping, 0, null);
    }
    return file == null
        ? Dataset.withoutDump(new Lazy<>(this::temporaryStore), options.readableFiles, tuning())
        : datasetOf(file, options.mapping, options.snapshot, baseline);
  }

  private Dataset datasetOf(
      DumpFile dump, @Nullable Path mapping, int snapshot, @Nullable Dataset baseline) {
    Names names = mapping == null ? Names.AS_DUMPED : options.mappingReader.apply(mapping);
    SnapshotOptions settings =
        new SnapshotOptions(
            options.likeMat,
            snapshot,
            options.headerBytes,
            options.referenceBytes,
            options.alignment,
            names,
            options.extensions.layouts().plus(options.rules.layouts()),
            options.applicationPackages);
    Lazy<Snapshot> opened = new Lazy<>(() -> openSnapshot(dump, settings));
    return new Dataset(
        true,
        opened,
        () -> opened.get().store(),
        options.unreachable,
        baseline != null,
        baseline == null ? Dataset::noBaseline : () -> baseline,
        new CustomInspectors(options.inspectors),
        options.acceptedLeaks,
        options.readableFiles,
        tuning(),
        UnaryOperator.identity());
  }

  private Tuning tuning() {
    return new Tuning(options.queryMemory, options.disabledRules);
  }

  private Store temporaryStore() {
    Store store = Store.temporary();
    lifetime.atEnd(store::close);
    return store;
  }

  private Snapshot openSnapshot(DumpFile dump, SnapshotOptions settings) {
    Store store = storeFor(dump);
    try {
      Snapshot opened = new Snapshot(dump, store, settings);
      if (dump.equals(file)) {
        // A baseline may be from before a package was first used.
        ApplicationCode.checkPackages(settings.applicationPackages(), opened.classes());
      }
      lifetime.atEnd(opened::close);
      return opened;
    } catch (RuntimeException | Error e) {
      lifetime.atEnd(store::close);
      throw e;
    }
  }

  private Store storeFor(DumpFile dump) {
    Path chosen = options.cacheDirectory;
    try {
      Cache cache = new Cache(chosen != null ? chosen : Cache.defaultDirectory());
      if (options.indexesSmallDumpsAnew && dump.expectedIndexBytes() < SMALL_INDEX_BYTES) {
        return cache.smallTemporaryStore();
      }
      return options.temporaryIndex && dump.equals(file)
          ? cache.temporaryStore(dump.expectedIndexBytes())
          : cache.storeFor(dump.path(), dump.fingerprint(), dump.expectedIndexBytes());
    } catch (InputError e) {
      if (chosen != null) {
        throw e;
      }
      // A container's home is often read-only. The answers are the same without a cache.
      return Store.temporary();
    }
  }
}
