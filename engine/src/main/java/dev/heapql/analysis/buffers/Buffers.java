package dev.heapql.analysis.buffers;

import dev.heapql.analysis.blame.Blame;
import dev.heapql.graph.Strength;
import dev.heapql.model.RequiredField;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.trace.Holders;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The direct buffers, those that own the most first. Each byte counts for one buffer: a slice, a
 * duplicate or any other buffer over memory that is counted already has none.
 */
public final class Buffers extends AbstractList<Buffers.Buffer> implements RandomAccess {
  public static final List<RequiredField> REQUIRED =
      List.of(
          RequiredField.of("java.nio.Buffer", "capacity"),
          RequiredField.of("java.nio.Buffer", "address", "effectiveDirectAddress"),
          RequiredField.of("java.nio.MappedByteBuffer", "fd", "mapMode"),
          RequiredField.of("java.nio.DirectByteBuffer", "cleaner", "memoryRef", "block"),
          RequiredField.of(
              "java.nio.DirectByteBuffer", "att", "viewedBuffer", "memoryRef", "block"));

  private final Snapshot snapshot;
  private final BufferFields fields;
  private final int[] ids;
  private final int[] owners;
  private final long[] bytes;
  private final int[] order;

  /** Where a buffer's memory comes from. */
  public enum Kind {
    /** From {@code allocateDirect}. It is freed when the buffer is collected. */
    ALLOCATED,
    /** A mapped file. */
    MAPPED,
    /** Native code or an arena owns it, and no collection frees it. */
    EXTERNAL,
    /** Android's {@code allocateDirect}: an array in the Java heap that does not move. */
    NON_MOVING,
    /** It has been freed, and only the Java object is left. */
    FREED
  }

  /** One buffer. */
  public final class Buffer {
    private final int index;

    private Buffer(int index) {
      this.index = index;
    }

    public int object() {
      return ids[index];
    }

    /** The memory that counts for this buffer. */
    public long bytes() {
      return bytes[index];
    }

    /** The bytes that it spans, its own or not. */
    public long capacity() {
      return fields.span(object());
    }

    /** The buffer whose memory it shows, or {@link HeapObjects#NONE} if that is its own. */
    public int viewOf() {
      return owners[index];
    }

    public Kind kind() {
      return fields.kind(viewOf() == HeapObjects.NONE ? object() : viewOf());
    }

    public Strength reachability() {
      return snapshot.reachability().of(object());
    }

    /** For a buffer that only its slice keeps, this is the holder of the slice. */
    public @Nullable String holder() {
      int outermost =
          new Blame(snapshot)
              .ancestorsOf(object())
              .takeWhile(fields::isBuffer)
              .reduce(object(), (inner, outer) -> outer);
      return Holders.of(snapshot).holder(outermost);
    }
  }

  /** Finds the direct buffers among some objects. */
  public Buffers(Snapshot snapshot, IntPredicate included) {
    this.snapshot = snapshot;
    this.fields = new BufferFields(snapshot);
    this.ids =
        Arrays.stream(fields.instances()).filter(included).filter(fields::isDirect).toArray();
    this.owners = Arrays.stream(ids).map(fields::attachedOwner).toArray();
    this.bytes = new long[ids.length];
    divideMemory();
    this.order = IntStream.range(0, ids.length).toArray();
    IntArrays.stableSort(order, (one, other) -> Long.compare(bytes[other], bytes[one]));
  }

  @Override
  public int size() {
    return ids.length;
  }

  @Override
  public Buffer get(int index) {
    return new Buffer(order[index]);
  }

  /**
   * An interval sweep. Not every view refers to its owner, so addresses decide among those that
   * name none.
   */
  private void divideMemory() {
    int[] unattached =
        IntStream.range(0, ids.length)
            .filter(
                index -> owners[index] == HeapObjects.NONE && fields.kind(ids[index]) != Kind.FREED)
            .toArray();
    IntArrays.stableSort(unattached, this::compareByAddress);
    int widest = HeapObjects.NONE;
    long countedUntil = Long.MIN_VALUE;
    for (int index : unattached) {
      Job.checkpoint(index);
      long start = fields.address(ids[index]);
      long end = start + fields.span(ids[index]);
      if (start == 0 || start == end) {
        bytes[index] = end - start;
      } else if (end <= countedUntil) {
        owners[index] = widest;
      } else {
        bytes[index] = end - Math.max(start, countedUntil);
        widest = ids[index];
        countedUntil = end;
      }
    }
  }

  /** Of buffers that start together the longest comes first, and then the one that allocated. */
  private int compareByAddress(int one, int other) {
    Job.checkpoint(one);
    int byAddress = Long.compare(fields.address(ids[one]), fields.address(ids[other]));
    if (byAddress != 0) {
      return byAddress;
    }
    int bySpan = Long.compare(fields.span(ids[other]), fields.span(ids[one]));
    return bySpan != 0
        ? bySpan
        : Boolean.compare(fields.allocated(ids[other]), fields.allocated(ids[one]));
  }
}
