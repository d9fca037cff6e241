package dev.heapql.android.inspection;

import dev.heapql.android.Mapping;
import dev.heapql.model.Snapshot;
import dev.heapql.work.InputError;
import dev.heapql.work.Job;
import java.util.Objects;
import shark.HeapGraph;
import shark.HprofHeader;
import shark.HprofIndex;

/** Shark's own index of a snapshot. Its inspectors work on nothing else. */
public final class SharkIndex {
  private final HprofIndex index;

  private SharkIndex(Snapshot snapshot) {
    if (snapshot.catalog().facts().snapshots() > 1) {
      throw new InputError("Shark cannot read a file that holds several dumps");
    }
    MappedSource source = new MappedSource(snapshot.catalog().hprof());
    try {
      this.index =
          HprofIndex.Companion.indexRecordsOf(
              source,
              HprofHeader.Companion.parseHeaderOf(source.openStreamingSource()),
              snapshot.settings().names() instanceof Mapping mapping ? mapping.forShark() : null,
              HprofIndex.Companion.defaultIndexedGcRootTags());
    } catch (Exception | OutOfMemoryError e) {
      // Kotlin throws checked exceptions without declaring them.
      Job.checkpoint();
      throw new InputError("Shark cannot read this dump: " + describe(e));
    }
  }

  /**
   * Builds the index, once.
   *
   * @throws InputError if Shark cannot
   */
  public static SharkIndex of(Snapshot snapshot) {
    return snapshot.part(SharkIndex.class, SharkIndex::new);
  }

  /** A graph for one thread at a time. It costs next to nothing, and need not be closed. */
  public HeapGraph newGraph() {
    return index.openHeapGraph();
  }

  /** Shark reads 4-byte ids as signed. */
  static long idOf(Snapshot snapshot, int object) {
    long address = snapshot.objects().address(object);
    return snapshot.catalog().hprof().idSize() == Integer.BYTES ? (int) address : address;
  }

  /** One line, without a stack trace. */
  static String describe(Throwable failure) {
    String message = Objects.requireNonNullElse(failure.getMessage(), "");
    return message.lines().findFirst().orElse(failure.getClass().getSimpleName());
  }
}
