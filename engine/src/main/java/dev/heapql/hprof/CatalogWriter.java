package dev.heapql.hprof;

import dev.heapql.store.LongTable;
import dev.heapql.store.StageWriter;
import dev.heapql.work.InputError;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Scans a dump and writes the columns of its {@link Catalog}. */
final class CatalogWriter {
  private static final int USUAL_ALIGNMENT_BITS = 3;

  private final Hprof hprof;
  private final StageWriter stage;
  private final Path file;

  CatalogWriter(Hprof hprof, StageWriter stage, Path file) {
    this.hprof = hprof;
    this.stage = stage;
    this.file = file;
  }

  /** Writes the catalog of one snapshot, counted from 1, or of the last if that is 0. */
  void write(int wanted) {
    Outline outline = new Outline(hprof);
    int number = wanted == 0 ? outline.snapshots.size() : wanted;
    Outline.Snapshot snapshot = choose(outline, number);
    boolean last = number == outline.snapshots.size();

    Job.phase(0.8);
    // Android invents objects at odd addresses. Others hardly ever do, so try the smaller map
    // first.
    int alignmentBits = hprof.idSize() == Long.BYTES ? USUAL_ALIGNMENT_BITS : 0;
    AddressSet addresses = new AddressSet(alignmentBits);
    List<SegmentScan> scans = scan(snapshot.bounds, addresses);
    long addressBits =
        scans.stream().mapToLong(scan -> scan.addressBits).reduce(0, (a, b) -> a | b);
    if (Long.numberOfTrailingZeros(addressBits) < alignmentBits) {
      alignmentBits = 0;
      addresses = new AddressSet(alignmentBits);
      scans = scan(snapshot.bounds, addresses);
    }
    long objects = scans.stream().mapToLong(scan -> scan.objects).sum();
    List<String> damage = describeDamage(last ? outline.damage : null, scans);
    requireUsable(objects, damage);

    Job.phase(0.9);
    AddressSet found = addresses;
    long namesEnd = last ? hprof.size() : snapshot.end();
    Parallel.all(() -> AddressMap.write(found, stage), () -> writeNames(outline, namesEnd));
    writeAll("runs", scans, scan -> scan.runs);
    writeAll("classes", scans, scan -> scan.classes);
    writeAll("roots", scans, scan -> scan.roots);
    writeAll("heaps", scans, scan -> scan.heaps);
    stage.put(
        "facts",
        new Catalog.Facts(alignmentBits, addressBits, objects, number, outline.snapshots.size())
            .toLongs());
    stage.putText("damage", String.join("\n", damage));
  }

  private Outline.Snapshot choose(Outline outline, int number) {
    int count = outline.snapshots.size();
    if (count == 0) {
      throw new InputError(
          file
              + " holds no objects: "
              + Objects.requireNonNullElse(outline.damage, "it has no heap dump record"));
    }
    if (number > count) {
      throw new InputError(file + " has no snapshot " + number + ": it holds " + count);
    }
    return outline.snapshots.get(number - 1);
  }

  private void requireUsable(long objects, List<String> damage) {
    if (objects == 0) {
      throw new InputError(
          file + " holds no objects" + (damage.isEmpty() ? "" : ": " + damage.get(0)));
    }
    if (objects > Catalog.MAX_OBJECTS || hprof.size() > Catalog.MAX_BYTES) {
      throw new InputError(
          String.format(
              Locale.ROOT,
              "%s has %,d objects in %,d bytes; the limits are %,d objects and 1 TB",
              file,
              objects,
              hprof.size(),
              Catalog.MAX_OBJECTS));
    }
  }

  private List<SegmentScan> scan(LongArrayList bounds, AddressSet addresses) {
    IntArrayList batches = batches(bounds);
    return Parallel.map(
        batches.size() - 1,
        batch -> {
          SegmentScan scan = new SegmentScan(hprof, addresses.new Adder());
          for (int i = batches.getInt(batch); i < batches.getInt(batch + 1); i += 2) {
            scan.scan(bounds.getLong(i), bounds.getLong(i + 1));
          }
          return scan;
        });
  }

  /** Where in {@code bounds} each task starts. Android's segments are too small to be one each. */
  private static IntArrayList batches(LongArrayList bounds) {
    IntArrayList starts = IntArrayList.of(0);
    long batchStart = bounds.getLong(0);
    for (int i = 2; i < bounds.size(); i += 2) {
      if (bounds.getLong(i) - batchStart >= SegmentScan.RUN_BYTES) {
        starts.add(i);
        batchStart = bounds.getLong(i);
      }
    }
    starts.add(bounds.size());
    return starts;
  }

  private List<String> describeDamage(@Nullable String ofOutline, List<SegmentScan> scans) {
    List<String> damage = new ArrayList<>();
    if (ofOutline != null) {
      damage.add(ofOutline);
    }
    List<SegmentScan> lossy = scans.stream().filter(scan -> scan.lostBytes > 0).toList();
    if (!lossy.isEmpty()) {
      long lost = lossy.stream().mapToLong(scan -> scan.lostBytes).sum();
      damage.add(
          String.format(
              Locale.ROOT,
              "%,d bytes of heap records cannot be read, the first at offset %,d",
              lost,
              lossy.get(0).firstLostAt));
    }
    return damage;
  }

  /**
   * Records after {@code end} belong to later snapshots, which may give the same ids other names.
   */
  private void writeNames(Outline outline, long end) {
    writeTable("symbols", outline.symbols, end, body -> Catalog.symbolKey(hprof.id(body)));
    writeTable(
        "classNames",
        outline.loadedClasses,
        end,
        body -> Catalog.symbolKey(hprof.id(body + Integer.BYTES)));
    writeTable("classSerials", outline.loadedClasses, end, hprof::int32);
    writeTable("frames", outline.frames, end, hprof::id);
    writeTable("traces", outline.traces, end, hprof::int32);
  }

  private void writeTable(
      String name, LongArrayList bodies, long end, java.util.function.LongUnaryOperator keyOf) {
    LongTable table = new LongTable(stage.longs(name, LongTable.columnLength(bodies.size())));
    for (int i = 0; i < bodies.size() && bodies.getLong(i) < end; i++) {
      Job.checkpoint(i);
      table.put(keyOf.applyAsLong(bodies.getLong(i)), bodies.getLong(i));
    }
  }

  private void writeAll(
      String name, List<SegmentScan> scans, Function<SegmentScan, LongArrayList> part) {
    LongArrayList all = new LongArrayList();
    scans.forEach(scan -> all.addAll(part.apply(scan)));
    stage.put(name, all.toLongArray());
  }
}
