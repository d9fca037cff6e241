package dev.heapql.hprof;

import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The top-level records of a dump, found by skipping from header to header. */
final class TopLevelRecords {
  /** A tag, a time and a length. */
  static final int RECORD_HEADER = 1 + 2 * Integer.BYTES;

  static final int SYMBOL = 0x01;
  static final int LOAD_CLASS = 0x02;
  static final int STACK_FRAME = 0x04;
  static final int STACK_TRACE = 0x05;
  private static final int HEAP_DUMP = 0x0C;
  private static final int LAST_PROFILING_TAG = 0x0E;
  static final int HEAP_SEGMENT = 0x1C;
  static final int HEAP_END = 0x2C;

  static final String UNFINISHED =
      "the dump was never finished, with no sign of how much is missing";

  /** A length has 32 bits. */
  private static final long WRAP = 1L << Integer.SIZE;

  /** Enough of a segment's start to hold addresses that no other has. */
  private static final int SIGNATURE_BYTES = 64;

  /** Where the bodies of these records start. */
  final LongArrayList symbols = new LongArrayList();

  final LongArrayList loadedClasses = new LongArrayList();
  final LongArrayList frames = new LongArrayList();
  final LongArrayList traces = new LongArrayList();

  final List<Snapshot> snapshots = new ArrayList<>();

  /** Why the records end before they should, if they do. */
  @Nullable String damage;

  private final Hprof hprof;
  private @Nullable Snapshot unfinished;

  /** The end of the file that is being read. */
  private long limit;

  /** The heap segments of one dump, as alternating start and end offsets. */
  static final class Snapshot {
    final LongArrayList bounds = new LongArrayList();
    boolean finished;

    long end() {
      return bounds.getLong(bounds.size() - 1);
    }
  }

  TopLevelRecords(Hprof hprof) {
    this.hprof = hprof;
    long[] fileEnds = hprof.fileEnds();
    readFile(Header.SIZE, fileEnds[0]);
    // The parts beside a finished dump are an older one's.
    if (fileEnds.length > 1 && (unfinished != null || snapshots.isEmpty())) {
      dropHalfMergedPart(fileEnds[0], fileEnds[1]);
      for (int part = 1; part < fileEnds.length; part++) {
        readFile(fileEnds[part - 1], fileEnds[part]);
      }
      damage =
          "the JVM died while dumping; its .p files were read too, with no sign of how much is missing";
    }
    if (unfinished != null && damage == null) {
      damage = UNFINISHED;
    }
  }

  private void readFile(long start, long end) {
    limit = end;
    damage = null;
    long record = start;
    for (long count = 0; record < limit && damage == null; count++) {
      Job.checkpoint(count);
      record = read(record);
    }
  }

  /** A JVM that died while merging has copied the start of the first part that remains. */
  private void dropHalfMergedPart(long start, long end) {
    if (unfinished == null || end - start < SIGNATURE_BYTES) {
      return;
    }
    LongArrayList bounds = unfinished.bounds;
    byte[] signature = hprof.bytes(start, SIGNATURE_BYTES);
    for (int i = 0; i < bounds.size(); i += 2) {
      if (Arrays.equals(
          signature, hprof.bytes(bounds.getLong(i) - RECORD_HEADER, SIGNATURE_BYTES))) {
        bounds.size(i);
      }
    }
  }

  /** Returns where the next record starts. */
  private long read(long record) {
    long body = record + RECORD_HEADER;
    if (body > limit) {
      damage = "the file ends inside a record, with no sign of how much is missing";
      return body;
    }
    int tag = hprof.u1(record);
    if (startsAnotherFile(record)) {
      unfinished = null;
      return record + Header.SIZE;
    }
    if (!isKnown(tag)) {
      damage =
          String.format(
              Locale.ROOT,
              "the last %,d bytes, from offset %,d, are not hprof records",
              limit - record,
              record);
      return body;
    }
    long length = lengthOf(record);
    if (tag == HEAP_DUMP || tag == HEAP_SEGMENT) {
      long trueLength =
          hprof.hasArrayBodies() ? trueSegmentLength(body, length) : strippedLength(body);
      if (length == 0 && trueLength > 0) {
        damage = UNFINISHED;
      }
      return readSegment(tag, body, trueLength);
    }
    if (!isTruncated(body + length)) {
      remember(tag, body, length);
    }
    return body + length;
  }

  private void remember(int tag, long body, long length) {
    int id = hprof.idSize();
    switch (tag) {
      case SYMBOL -> addIf(length >= id, symbols, body);
      case LOAD_CLASS -> addIf(length >= 2L * (id + Integer.BYTES), loadedClasses, body);
      case STACK_FRAME -> addIf(length >= 4L * id + 2 * Integer.BYTES, frames, body);
      case STACK_TRACE -> addIf(length >= 3 * Integer.BYTES, traces, body);
      case HEAP_END -> finishSnapshot();
      default -> {}
    }
  }

  private static void addIf(boolean whole, LongArrayList bodies, long body) {
    if (whole) {
      bodies.add(body);
    }
  }

  private long readSegment(int tag, long body, long length) {
    if (unfinished == null) {
      unfinished = new Snapshot();
      snapshots.add(unfinished);
    }
    long end = body + length;
    unfinished.bounds.add(body);
    unfinished.bounds.add(Math.min(end, limit));
    if (!isTruncated(end) && tag == HEAP_DUMP) {
      finishSnapshot();
    }
    return end;
  }

  private void finishSnapshot() {
    Snapshot snapshot = unfinished;
    unfinished = null;
    if (snapshot == null) {
      return;
    }
    snapshot.finished = true;
    if (snapshots.size() > 1 && isPiece(snapshot)) {
      snapshots.remove(snapshots.size() - 1);
      snapshots.get(snapshots.size() - 1).bounds.addAll(snapshot.bounds);
    }
  }

  /**
   * Shark writes one dump as many whole ones, each with an end mark, which no VM puts after those.
   */
  private boolean isPiece(Snapshot snapshot) {
    long first = snapshot.bounds.getLong(0) - RECORD_HEADER;
    return hprof.u1(first) == HEAP_DUMP
        && snapshot.end() < limit
        && hprof.u1(snapshot.end()) == HEAP_END;
  }

  /** A writer that died leaves a length of 0, and one that wrote over 4 GB lets it wrap around. */
  private long trueSegmentLength(long body, long recorded) {
    long rest = limit - body;
    if (recorded == 0 && !looksLikeRecords(body)) {
      return rest;
    }
    return rest - recorded < WRAP || isFollowedBySegmentOrEnd(body, recorded)
        ? recorded
        : unwrappedLength(body, recorded);
  }

  /** The elements of an array may pass for a tag, but hardly for a tag and the right time. */
  private boolean isFollowedBySegmentOrEnd(long body, long length) {
    long next = body + length;
    return startsSegmentOrEnd(next) && hprof.u4(next + 1) == hprof.u4(body - RECORD_HEADER + 1);
  }

  /** The first length with the recorded low bits at which a record of the segment ends. */
  private long unwrappedLength(long body, long recorded) {
    long length = recorded;
    long record = body;
    for (long count = 0; record != body + length && record < limit; count++) {
      Job.checkpoint(count);
      record = hprof.end(record, limit);
      if (record == Hprof.MALFORMED || record > limit) {
        break;
      }
      while (body + length < record) {
        length += WRAP;
      }
    }
    return length;
  }

  /** KOOM strips arrays but leaves them in the lengths, so only walking finds a segment's end. */
  private long strippedLength(long body) {
    long record = body;
    for (long count = 0; record < limit && !startsSegmentOrEnd(record); count++) {
      Job.checkpoint(count);
      record = hprof.end(record, limit);
      if (record == Hprof.MALFORMED || record > limit) {
        damage = UNFINISHED;
        record = limit;
      }
    }
    return record - body;
  }

  private boolean startsSegmentOrEnd(long record) {
    return hprof.u1(record) == HEAP_SEGMENT || hprof.u1(record) == HEAP_END;
  }

  private boolean looksLikeRecords(long start) {
    int enoughToBeSure = 4;
    long record = start;
    for (int i = 0; i < enoughToBeSure && record != limit; i++) {
      if (record + RECORD_HEADER > limit || !isKnown(hprof.u1(record))) {
        return false;
      }
      if (startsSegmentOrEnd(record)) {
        return true;
      }
      record += RECORD_HEADER + lengthOf(record);
    }
    return record <= limit;
  }

  private boolean isTruncated(long end) {
    if (end > limit) {
      damage =
          String.format(Locale.ROOT, "the file is truncated by at least %,d bytes", end - limit);
    }
    return end > limit;
  }

  private boolean startsAnotherFile(long record) {
    return hprof.u1(record) == Header.MAGIC.charAt(0)
        && record + Header.SIZE <= limit
        && Arrays.equals(
            hprof.bytes(record, Header.SIZE - Long.BYTES),
            hprof.bytes(0, Header.SIZE - Long.BYTES));
  }

  private long lengthOf(long record) {
    return hprof.u4(record + 1 + Integer.BYTES);
  }

  private static boolean isKnown(int tag) {
    return (tag >= SYMBOL && tag <= LAST_PROFILING_TAG) || tag == HEAP_SEGMENT || tag == HEAP_END;
  }
}
