package dev.heapql.hprof;

import dev.heapql.ErrorCode;
import dev.heapql.store.LongTable;
import dev.heapql.store.StageWriter;
import dev.heapql.work.InputError;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;

/**
 * Writes the columns of a {@link DumpCatalog}.
 *
 * <p>Offsets are into the dump, and lists are in its order. A table is a {@link LongTable} whose
 * values are the offsets of record bodies. {@link AddressMap} adds two more columns.
 *
 * <pre>
 * scanning.facts         long[6]                the components of DumpCatalog.Facts, in order
 * scanning.runs          long[2 * runs]         start and end of each run of well-formed heap
 *                                               records
 * scanning.classes       long[classRecords]     the offset of each class record
 * scanning.roots         long[rootRecords]      the offset of each GC root record
 * scanning.heaps         long[2 * heapChanges]  an offset, and the id of the name of the Android
 *                                               heap that starts there; 0 for the default
 * scanning.damage        byte[]                 UTF-8: a line for each cause
 * scanning.symbols       long[]                 table: symbolKey(symbol id) to its string record
 * scanning.classNames    long[]                 table: symbolKey(class address) to its load record
 * scanning.classSerials  long[]                 table: class serial number to its load record
 * scanning.frames        long[]                 table: frame id to its stack frame record
 * scanning.traces        long[]                 table: trace serial number to its stack trace
 *                                               record
 * </pre>
 */
final class DumpCatalogWriter {
  private final HeapSegmentScan segments;
  private final StageWriter stage;

  private DumpCatalogWriter(HeapSegmentScan segments, StageWriter stage) {
    this.segments = segments;
    this.stage = stage;
  }

  /** Writes the catalog of one snapshot, counted from 1, or of the last if that is 0. */
  static void write(Hprof hprof, int snapshot, Path file, StageWriter stage) {
    if (hprof.size() > DumpCatalog.MAX_BYTES) {
      throw new InputError(ErrorCode.LIMIT_EXCEEDED, file + " is larger than the limit of 256 GB");
    }
    Job.phase(0.8);
    HeapSegmentScan segments = HeapSegmentScan.of(hprof, snapshot, file);
    requireUsable(segments, file);
    Job.phase(0.9);
    new DumpCatalogWriter(segments, stage).write();
  }

  private static void requireUsable(HeapSegmentScan segments, Path file) {
    long objects = segments.objectRecords();
    if (objects == 0) {
      List<String> damage = segments.damage();
      throw new InputError(
          ErrorCode.DAMAGED_DUMP,
          file + " holds no objects" + (damage.isEmpty() ? "" : ": " + damage.get(0)));
    }
    if (objects > DumpCatalog.MAX_OBJECTS) {
      throw new InputError(
          ErrorCode.LIMIT_EXCEEDED,
          String.format(
              Locale.ROOT,
              "%s has %,d objects; the limit is %,d",
              file,
              objects,
              DumpCatalog.MAX_OBJECTS));
    }
  }

  private void write() {
    Parallel.all(() -> AddressMap.write(segments.addresses, stage), this::writeNames);
    writeAll("runs", scan -> scan.runs);
    writeAll("classes", scan -> scan.classes);
    writeAll("roots", scan -> scan.roots);
    writeAll("heaps", scan -> scan.heaps);
    DumpCatalog.Facts facts =
        new DumpCatalog.Facts(
            segments.alignmentBits,
            segments.addressBits(),
            segments.objectRecords(),
            segments.number,
            segments.topLevel.snapshots.size(),
            !segments.hprof.hasArrayBodies());
    stage.put("facts", facts.toLongs());
    stage.putText("damage", String.join("\n", segments.damage()));
  }

  private void writeNames() {
    Hprof hprof = segments.hprof;
    TopLevelRecords topLevel = segments.topLevel;
    writeTable("symbols", topLevel.symbols, body -> DumpCatalog.symbolKey(hprof.id(body)));
    writeTable(
        "classNames",
        topLevel.loadedClasses,
        body -> DumpCatalog.symbolKey(hprof.id(body + Integer.BYTES)));
    writeTable("classSerials", topLevel.loadedClasses, hprof::int32);
    writeTable("frames", topLevel.frames, hprof::id);
    writeTable("traces", topLevel.traces, hprof::int32);
  }

  private void writeTable(String name, LongArrayList bodies, LongUnaryOperator keyOf) {
    LongTable table = new LongTable(stage.longs(name, LongTable.columnLength(bodies.size())));
    long end = segments.end();
    for (int i = 0; i < bodies.size() && bodies.getLong(i) < end; i++) {
      Job.checkpoint(i);
      table.put(keyOf.applyAsLong(bodies.getLong(i)), bodies.getLong(i));
    }
  }

  private void writeAll(String name, Function<SubRecordScanner, LongArrayList> part) {
    LongArrayList all = new LongArrayList();
    segments.scans.forEach(scan -> all.addAll(part.apply(scan)));
    stage.put(name, all.toLongArray());
  }
}
