package dev.heapql.store;

import static dev.heapql.store.PackedColumn.FRAME;

import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.nio.ByteOrder;
import java.util.function.IntToLongFunction;

/** Writes a {@link PackedColumn}. Threads may write different parts of it at once, in any order. */
public final class PackedWriter {
  /** A value must lie within the eight bytes from the one in which it starts. */
  private static final int MAX_WIDTH = Long.SIZE - (Byte.SIZE - 1);

  private final ColumnFile file;

  PackedWriter(ColumnFile file, int length) {
    this.file = file;
    long[] head = new long[1 + 2 * framesFor(length)];
    head[0] = length;
    file.append(head, head.length);
  }

  private static long negativePart(long value) {
    return value & (value >> (Long.SIZE - 1));
  }

  private static int framesFor(int count) {
    return (int) ((count + FRAME - 1L) / FRAME);
  }

  /** Gives the values of a column. */
  public interface Values {
    /** Fills the start of an array with so many, from an index on. */
    void fill(int from, int count, long[] values);

    static Values of(IntToLongFunction valueAt) {
      return (from, count, values) -> {
        for (int i = 0; i < count; i++) {
          values[i] = valueAt.applyAsLong(from + i);
        }
      };
    }
  }

  /** One thread's writer. */
  public final class Part {
    private final long[] frame = new long[FRAME];
    private final long[] table = new long[2 * framesFor(Parallel.BLOCK)];
    private long[] words = {};
    private int wordCount;

    /**
     * Writes the values of one of the blocks of {@link Parallel}, asking for each once, in order.
     */
    public void write(int from, int to, Values values) {
      wordCount = 0;
      int frames = framesFor(to - from);
      for (int i = 0; i < frames; i++) {
        int first = from + i * FRAME;
        int count = Math.min(FRAME, to - first);
        values.fill(first, count, frame);
        addFrame(i, count);
      }
      // One word more, as a reader takes eight bytes wherever a value starts.
      int length = wordCount + 1;
      long position = file.reserve((long) length * Long.BYTES);
      for (int i = 0; i < frames; i++) {
        table[2 * i + 1] += (position * Byte.SIZE) << PackedColumn.WIDTH_BITS;
      }
      file.write(words, length, ByteOrder.LITTLE_ENDIAN, position);
      long inTable = (long) PackedColumn.frameOf(from) * Long.BYTES;
      file.write(table, 2 * frames, ByteOrder.nativeOrder(), inTable);
    }

    private void addFrame(int index, int count) {
      long least = frame[0];
      long greatest = least;
      for (int i = 1; i < count; i++) {
        // Math.min and max on longs would branch.
        least += negativePart(frame[i] - least);
        greatest -= negativePart(greatest - frame[i]);
      }
      int width = Long.SIZE - Long.numberOfLeadingZeros(greatest - least);
      if (width > MAX_WIDTH) {
        throw new IllegalArgumentException("cannot pack both " + least + " and " + greatest);
      }
      table[2 * index] = least;
      table[2 * index + 1] = (((long) wordCount * Long.SIZE) << PackedColumn.WIDTH_BITS) | width;
      pack(count, least, width);
    }

    private void pack(int count, long least, int width) {
      int end = wordCount + (count * width + Long.SIZE - 1) / Long.SIZE;
      words = LongArrays.grow(words, end + 1, wordCount);
      int word = wordCount;
      long pending = 0;
      int pendingBits = 0;
      for (int i = 0; i < count; i++) {
        long distance = frame[i] - least;
        pending |= distance << pendingBits;
        pendingBits += width;
        if (pendingBits >= Long.SIZE) {
          words[word++] = pending;
          pendingBits -= Long.SIZE;
          pending = distance >>> (width - pendingBits);
        }
      }
      words[word] = pending;
      words[end] = 0;
      wordCount = end;
    }
  }
}
