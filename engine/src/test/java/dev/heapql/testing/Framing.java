package dev.heapql.testing;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;

/** How a dump's records are ordered and cut into segments. Each method changes this framing. */
public final class Framing {
  /** The groups of records in a heap dump. */
  public enum Section {
    CLASSES,
    OBJECTS,
    ROOTS
  }

  private static final int HEAP_DUMP = 0x0C;
  private static final int HEAP_DUMP_SEGMENT = 0x1C;
  private static final int HEAP_DUMP_END = 0x2C;
  private static final int HEAP_INFO = 0xFE;

  private final Vm vm;
  private final Symbols symbols;
  private String version;
  private List<Section> order;
  private Consumer<List<SubRecord>> rearrangement = records -> {};
  private int recordsPerSegment;
  private int segmentTag = HEAP_DUMP_SEGMENT;
  private LongUnaryOperator lastLength = LongUnaryOperator.identity();
  private boolean hasEnd = true;
  private boolean emptySegments;
  private boolean symbolsLast;

  Framing(Vm vm, Symbols symbols) {
    this.vm = vm;
    this.symbols = symbols;
    version = vm.isAndroid() ? "JAVA PROFILE 1.0.3" : "JAVA PROFILE 1.0.2";
    recordsPerSegment = vm.isAndroid() ? 128 : Integer.MAX_VALUE;
    order =
        vm.isAndroid()
            ? List.of(Section.ROOTS, Section.CLASSES, Section.OBJECTS)
            : List.of(Section.CLASSES, Section.OBJECTS, Section.ROOTS);
  }

  /** Replaces the text that starts the file. */
  public Framing version(String text) {
    version = text;
    return this;
  }

  /** Writes these sections in this order, and no others. Roots come first only on Android. */
  public Framing order(Section... sections) {
    order = List.of(sections);
    return this;
  }

  /** Writes everything backwards: instances before their class, subclasses before their parent. */
  public Framing reversed() {
    rearrangement = Collections::reverse;
    return this;
  }

  /** Mixes classes, objects and roots. */
  public Framing shuffled(long seed) {
    rearrangement = records -> Collections.shuffle(records, new Random(seed));
    return this;
  }

  /** Writes names, loaded classes and stack traces after the heap. */
  public Framing symbolsLast() {
    symbolsLast = true;
    return this;
  }

  public Framing recordsPerSegment(int count) {
    recordsPerSegment = count;
    return this;
  }

  /** Puts a truly empty segment before each other one. */
  public Framing withEmptySegments() {
    emptySegments = true;
    return this;
  }

  /** Writes version 1.0.1, where a dump is a single record with no end marker. */
  public Framing unsegmented() {
    segmentTag = HEAP_DUMP;
    return version("JAVA PROFILE 1.0.1").recordsPerSegment(Integer.MAX_VALUE).withoutEnd();
  }

  /** Records a false length for the last segment, given its true one. */
  public Framing lastSegmentLength(LongUnaryOperator falsify) {
    lastLength = falsify;
    return this;
  }

  /** Leaves out the record that ends a dump. */
  public Framing withoutEnd() {
    hasEnd = false;
    return this;
  }

  /** Ends as a JDK 8 writer that died does: the last segment's length is still 0. */
  public Framing unfinished() {
    return lastSegmentLength(length -> 0).withoutEnd();
  }

  DumpFile frame(List<List<SubRecord>> snapshots, Consumer<RecordBytes> writeSymbols) {
    Output output = new Output();
    output.out.bytes(version.getBytes(StandardCharsets.US_ASCII)).u1(0);
    output.out.u4(vm.idBytes()).u8(DumpBuilder.TIMESTAMP.toEpochMilli());
    if (!symbolsLast) {
      writeSymbols.accept(output.out);
    }
    snapshots.forEach(snapshot -> writeDump(output, arrange(snapshot)));
    if (symbolsLast) {
      writeSymbols.accept(output.out);
    }
    return new DumpFile(output.out.toArray(), output.holes, output.offsets, output.segments);
  }

  private List<SubRecord> arrange(List<SubRecord> snapshot) {
    List<SubRecord> records = new ArrayList<>();
    for (Section section : order) {
      snapshot.stream().filter(record -> record.section() == section).forEach(records::add);
    }
    rearrangement.accept(records);
    return records;
  }

  private void writeDump(Output output, List<SubRecord> records) {
    for (int start = 0, end; start < records.size(); start = end) {
      end = start + Math.min(recordsPerSegment, records.size() - start);
      List<SubRecord> segment = withHeapInfo(records.subList(start, end));
      long length = segment.stream().mapToLong(r -> r.bytes().length + r.trailingZeros()).sum();
      if (emptySegments) {
        output.startSegment(0);
      }
      output.startSegment(end == records.size() ? lastLength.applyAsLong(length) : length);
      segment.forEach(output::write);
    }
    if (hasEnd) {
      output.out.recordHeader(HEAP_DUMP_END, 0);
    }
  }

  /** Android names the current heap before each run of objects, and anew in each segment. */
  private List<SubRecord> withHeapInfo(List<SubRecord> segment) {
    List<SubRecord> records = new ArrayList<>();
    String current = null;
    for (SubRecord record : segment) {
      String heap = record.object() == null ? null : record.object().heap;
      if (heap != null && !heap.equals(current)) {
        current = heap;
        RecordBytes info = new RecordBytes(vm.idBytes());
        info.u1(HEAP_INFO).u4(Character.toUpperCase(heap.charAt(0))).id(symbols.id(heap));
        records.add(new SubRecord(record.section(), null, info.toArray(), 0));
      }
      records.add(record);
    }
    return records;
  }

  private final class Output {
    final RecordBytes out = new RecordBytes(vm.idBytes());
    final TreeMap<Integer, Long> holes = new TreeMap<>();
    final Map<DumpObject, Integer> offsets = new HashMap<>();
    final List<Integer> segments = new ArrayList<>();

    void startSegment(long length) {
      segments.add(out.size());
      out.recordHeader(segmentTag, length);
    }

    void write(SubRecord record) {
      offsets.put(record.object(), out.size());
      out.bytes(record.bytes());
      if (record.trailingZeros() >= DumpFile.SMALLEST_HOLE) {
        holes.put(out.size(), record.trailingZeros());
      } else {
        out.bytes(new byte[(int) record.trailingZeros()]);
      }
    }
  }
}
