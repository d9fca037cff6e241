package dev.heapql.android;

import dev.heapql.graph.Strength;
import dev.heapql.model.RequiredField;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The objects whose {@code finalize()} has yet to run. */
public final class Finalizers {
  public static final List<RequiredField> REQUIRED =
      Stream.concat(
              ReferenceStates.REQUIRED.stream(),
              Stream.of(RequiredField.of("java.lang.ref.FinalizerReference", "zombie")))
          .toList();

  private final Snapshot snapshot;
  private final HeapObjects objects;

  public Finalizers(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
  }

  /** The VM's references to them: first to those that are due, and then by retained size. */
  public int[] references() {
    ClassSet types =
        snapshot
            .classes()
            .where(
                type ->
                    type.isA("java.lang.ref.Finalizer")
                        || type.isA("java.lang.ref.FinalizerReference"));
    int[] references =
        Arrays.stream(objects.instancesOf(types))
            .filter(reference -> objectOf(reference) != HeapObjects.NONE)
            .filter(snapshot.reachability()::isReachable)
            .toArray();
    long[] ranks = Arrays.stream(references).mapToLong(this::rank).toArray();
    int[] order = IntStream.range(0, references.length).toArray();
    LongArrays.radixSortIndirect(order, ranks, /* stable= */ true);
    return Arrays.stream(order).map(index -> references[index]).toArray();
  }

  /** Android's collector moves an object that is due to the field {@code zombie}. */
  public int objectOf(int reference) {
    int zombie = objects.field("zombie").reference(reference);
    return zombie != HeapObjects.NONE ? zombie : objects.field("referent").reference(reference);
  }

  /**
   * Whether the program no longer references the object, so that it only waits for the finalizer.
   */
  public boolean isPending(int reference) {
    return !snapshot.reachability().of(objectOf(reference)).isAtLeast(Strength.WEAK)
        || ReferenceStates.of(snapshot).stateOf(reference) != ReferenceStates.State.ACTIVE;
  }

  private long rank(int reference) {
    Job.checkpoint();
    return (isPending(reference) ? 0 : Long.MAX_VALUE) - snapshot.retained(objectOf(reference));
  }
}
