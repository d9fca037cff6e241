package dev.heapql.hprof;

import dev.heapql.ErrorCode;
import dev.heapql.work.Amounts;
import dev.heapql.work.InputError;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** The first pass over one snapshot: where its records are, and what of it cannot be read. */
final class HeapSegmentScan {
  private static final int USUAL_ALIGNMENT_BITS = 3;

  final Hprof hprof;
  final TopLevelRecords topLevel;

  /** Of this snapshot among those in the file, from 1. */
  final int number;

  final int alignmentBits;
  final AddressSet addresses;
  final List<SubRecordScanner> scans;

  private HeapSegmentScan(Hprof hprof, TopLevelRecords topLevel, int number, int alignmentBits) {
    this.hprof = hprof;
    this.topLevel = topLevel;
    this.number = number;
    this.alignmentBits = alignmentBits;
    this.addresses = new AddressSet(alignmentBits);
    this.scans = scan(hprof, topLevel.snapshots.get(number - 1).bounds, addresses);
  }

  /** Scans a snapshot, counted from 1, or the last if that is 0. */
  static HeapSegmentScan of(Hprof hprof, int wanted, Path file) {
    HeapSegmentScan segments = of(hprof, new TopLevelRecords(hprof), wanted, file);
    if (segments.damage().isEmpty()) {
      return segments;
    }
    // Nothing marks a dump whose arrays were stripped, except that it parses without damage when
    // read as one.
    Hprof stripped = hprof.withoutArrayBodies();
    TopLevelRecords topLevel = new TopLevelRecords(stripped);
    if (topLevel.damage == null
        && topLevel.snapshots.size() == segments.topLevel.snapshots.size()) {
      HeapSegmentScan other = of(stripped, topLevel, wanted, file);
      return other.damage().isEmpty() ? other : segments;
    }
    return segments;
  }

  private static HeapSegmentScan of(Hprof hprof, TopLevelRecords topLevel, int wanted, Path file) {
    int number = choose(topLevel, wanted, file);
    // Android invents objects at odd addresses. Others hardly do, so they try the smaller map.
    if (hprof.idSize() == Long.BYTES) {
      HeapSegmentScan aligned = new HeapSegmentScan(hprof, topLevel, number, USUAL_ALIGNMENT_BITS);
      if (Long.numberOfTrailingZeros(aligned.addressBits()) >= USUAL_ALIGNMENT_BITS) {
        return aligned;
      }
    }
    return new HeapSegmentScan(hprof, topLevel, number, 0);
  }

  private static int choose(TopLevelRecords topLevel, int wanted, Path file) {
    int count = topLevel.snapshots.size();
    if (count == 0) {
      throw new InputError(
          ErrorCode.DAMAGED_DUMP,
          String.format(
              "%s holds no objects: %s (a JVM that dies while dumping may leave them in %s.p0)",
              file,
              Objects.requireNonNullElse(topLevel.damage, "it has no heap dump record"),
              file.getFileName()));
    }
    if (wanted > count) {
      throw new InputError(
          ErrorCode.UNKNOWN_SNAPSHOT, file + " has no snapshot " + wanted + ": it holds " + count);
    }
    return wanted == 0 ? count : wanted;
  }

  long objectRecords() {
    return scans.stream().mapToLong(scan -> scan.objects).sum();
  }

  /** Every bit that is set in some address. */
  long addressBits() {
    return scans.stream().mapToLong(scan -> scan.addressBits).reduce(0, (a, b) -> a | b);
  }

  /** Records from here on belong to later snapshots, which may give the same ids other names. */
  long end() {
    return isLast() ? hprof.size() : topLevel.snapshots.get(number - 1).end();
  }

  List<String> damage() {
    List<String> damage = new ArrayList<>();
    if (isLast() && topLevel.damage != null) {
      damage.add(topLevel.damage);
    } else if (!topLevel.snapshots.get(number - 1).finished) {
      damage.add(TopLevelRecords.UNFINISHED);
    }
    long shortened = scans.stream().mapToLong(scan -> scan.shortenedArrays).sum();
    if (shortened > 0) {
      damage.add(
          "the JVM cut "
              + Amounts.count(shortened, "array", "arrays")
              + " to the 4 GB that a record can hold");
    }
    List<SubRecordScanner> lossy = scans.stream().filter(scan -> scan.lostBytes > 0).toList();
    if (!lossy.isEmpty()) {
      damage.add(
          String.format(
              Locale.ROOT,
              "%,d bytes of heap records cannot be read, the first at offset %,d",
              lossy.stream().mapToLong(scan -> scan.lostBytes).sum(),
              lossy.get(0).firstLostAt));
    }
    return damage;
  }

  private boolean isLast() {
    return number == topLevel.snapshots.size();
  }

  private static List<SubRecordScanner> scan(
      Hprof hprof, LongArrayList bounds, AddressSet addresses) {
    IntArrayList batches = batches(bounds);
    return Parallel.map(
        batches.size() - 1,
        batch -> {
          SubRecordScanner scan = new SubRecordScanner(hprof);
          AddressSet.Writer adder = addresses.new Writer();
          for (int i = batches.getInt(batch); i < batches.getInt(batch + 1); i += 2) {
            scan.scan(bounds.getLong(i), bounds.getLong(i + 1), adder);
          }
          return scan;
        });
  }

  /** Where in {@code bounds} each task starts. Android's segments are too small to be one each. */
  private static IntArrayList batches(LongArrayList bounds) {
    IntArrayList starts = IntArrayList.of(0);
    long batchStart = bounds.getLong(0);
    for (int i = 2; i < bounds.size(); i += 2) {
      if (bounds.getLong(i) - batchStart >= SubRecordScanner.RUN_BYTES) {
        starts.add(i);
        batchStart = bounds.getLong(i);
      }
    }
    starts.add(bounds.size());
    return starts;
  }
}
