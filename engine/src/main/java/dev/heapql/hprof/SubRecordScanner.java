package dev.heapql.hprof;

import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** The first pass over some heap segments. It checks every record, so later passes need not. */
final class SubRecordScanner {
  /** Long segments are split into runs of about this size, to be shared among threads. */
  static final int RUN_BYTES = 1 << 20;

  /** HotSpot drops the elements of an array that would take its record past this. */
  private static final long LONGEST_RECORD = 0xFFFF_FFFFL;

  /** Alternating start and end offsets of runs of whole records. */
  final LongArrayList runs = new LongArrayList();

  final LongArrayList classes = new LongArrayList();
  final LongArrayList roots = new LongArrayList();

  /**
   * Pairs of an offset and the id of the name of the heap that starts there, or 0 for the default.
   */
  final LongArrayList heaps = new LongArrayList();

  long objects;

  /** Every bit that is set in some address. */
  long addressBits;

  long shortenedArrays;
  long lostBytes;
  long firstLostAt;

  private final Hprof hprof;

  SubRecordScanner(Hprof hprof) {
    this.hprof = hprof;
  }

  void scan(long start, long end, AddressSet.Writer addresses) {
    int heapsBefore = heaps.size();
    long position = start;
    while (position < end) {
      Job.checkpoint();
      long runEnd = scanRun(position, Math.min(end, position + RUN_BYTES), end, addresses);
      if (runEnd == position) {
        firstLostAt = lostBytes == 0 ? position : firstLostAt;
        lostBytes += end - position;
        break;
      }
      runs.add(position);
      runs.add(runEnd);
      position = runEnd;
    }
    addresses.flush();
    if (heaps.size() > heapsBefore) {
      heaps.add(end);
      heaps.add(0);
    }
  }

  /** Returns where it stopped: at the first record from {@code pause} on, or at a bad one. */
  private long scanRun(long start, long pause, long limit, AddressSet.Writer addresses) {
    long record = start;
    long ready = start;
    while (record < pause) {
      if (record >= ready) {
        ready = hprof.prefetch(record);
      }
      long next = hprof.end(record, limit);
      if (next == Hprof.MALFORMED || next > limit) {
        break;
      }
      note(record, addresses);
      if (next - record <= LONGEST_RECORD && next - record > LONGEST_RECORD - Long.BYTES) {
        shortenedArrays++;
      }
      record = next;
    }
    return record;
  }

  private void note(long record, AddressSet.Writer addresses) {
    int tag = hprof.u1(record);
    if (Hprof.isObject(tag)) {
      long address = hprof.address(record);
      addresses.add(address);
      addressBits |= address;
      objects++;
      if (tag == Hprof.CLASS) {
        classes.add(record);
      }
    } else if (tag == Hprof.HEAP_INFO) {
      heaps.add(record);
      heaps.add(hprof.id(record + 1 + Integer.BYTES));
    } else if (tag != Hprof.UNREACHABLE) {
      roots.add(record);
    }
  }
}
