package dev.heapql.hprof;

import dev.heapql.store.LongColumn;
import dev.heapql.store.LongTable;
import dev.heapql.store.Stage;
import dev.heapql.store.Store;
import dev.heapql.work.InputError;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Where everything is in one snapshot of a dump. It keeps offsets, not copies: records are decoded
 * from the dump when they are asked for, so opening a cached catalog costs next to nothing.
 */
public final class DumpCatalog {
  public static final int MAX_OBJECTS = (1 << 30) - 2;
  public static final long MAX_BYTES = 1L << 38;

  /** What {@link #heapInfoAt} gives where no record names a heap. */
  static final long DEFAULT_HEAP = -1;

  private static final String SCANNING = "scanning";

  /** A class file cannot hold a longer name. */
  private static final int MAX_SYMBOL_BYTES = 0xFFFF;

  /** Two serial numbers and a count come before the frames of a stack trace. */
  private static final int TRACE_PREFIX = 3 * Integer.BYTES;

  private final Hprof hprof;
  private final Stage stage;
  private final Map<FrameRecord, Frame> decodedFrames = new ConcurrentHashMap<>();
  private final Facts facts;
  private final AddressMap addresses;
  private final LongTable symbols;
  private final LongTable classNames;
  private final LongColumn heaps;
  private final List<String> damage;
  private final Optional<RedactionMark> redactionMark;
  private final Optional<PerfettoGraph> graph;

  /**
   * What the scan counted.
   *
   * @param addressBits every bit that is set in some object's address
   * @param objectRecords more than there are objects, if some are recorded twice
   * @param snapshot the number of this snapshot among the file's {@code snapshots}, from 1
   * @param stripped whether a tool has cut the elements out of the primitive arrays
   */
  public record Facts(
      int alignmentBits,
      long addressBits,
      long objectRecords,
      int snapshot,
      int snapshots,
      boolean stripped) {
    long[] toLongs() {
      return new long[] {
        alignmentBits, addressBits, objectRecords, snapshot, snapshots, stripped ? 1 : 0
      };
    }

    /** A converted graph is alone in its hprof, whatever else its trace holds. */
    Facts within(PerfettoGraph graph) {
      return new Facts(
          alignmentBits,
          addressBits,
          objectRecords,
          graph.facts().number(),
          graph.graphs().size(),
          stripped);
    }

    static Facts of(long[] longs) {
      return new Facts(
          (int) longs[0], longs[1], longs[2], (int) longs[3], (int) longs[4], longs[5] != 0);
    }
  }

  /** One frame of a stack trace. The line is not positive if it is unknown. */
  public record Frame(String className, String method, String file, int line) {
    /** One that a stack names, but that the dump has no record of. */
    public static final Frame MISSING = new Frame("?", "?", "", 0);
  }

  private record FrameRecord(int classSerial, long methodId, long fileId, int line) {}

  private DumpCatalog(DumpFile.Content content, Stage stage) {

    this.stage = stage;
    this.graph = content.graph();
    Facts scanned = Facts.of(stage.longs("facts").toArray());
    this.facts = graph.map(scanned::within).orElse(scanned);
    this.hprof = facts.stripped() ? content.hprof().withoutArrayBodies() : content.hprof();
    this.addresses = new AddressMap(stage, facts.alignmentBits());
    this.symbols = new LongTable(stage.longs("symbols"));
    this.classNames = new LongTable(stage.longs("classNames"));
    this.heaps = stage.longs("heaps");
    this.redactionMark = readRedactionMark();
    this.damage = new ArrayList<>(content.damage());
    stage.text("damage").lines().forEach(damage::add);
    if (facts.stripped()) {
      damage.add("the contents of primitive arrays were stripped, so strings have no text");
    }
    redactionMark.ifPresent(
        mark ->
            mark.damage().stream().filter(cause -> !damage.contains(cause)).forEach(damage::add));
  }

  /**
   * Opens a snapshot, counted from 1, or the last if that is 0.
   *
   * @param deobfuscates whether to apply the mappings that a Perfetto trace has in it
   */
  public static DumpCatalog open(DumpFile file, Store store, int snapshot, boolean deobfuscates) {
    try {
      return scan(file, store, snapshot, deobfuscates);
    } catch (InputError e) {
      if (!store.hasAnyVariant(SCANNING)) {
        // Otherwise the unpacked copy of a refused dump would stay, with its secrets.
        store.discard();
      }
      throw e;
    }
  }

  private static DumpCatalog scan(DumpFile file, Store store, int snapshot, boolean deobfuscates) {
    DumpFile.Content content = file.read(store, snapshot, deobfuscates);
    int inContent = file.isTrace() ? 0 : snapshot;
    Stage stage =
        store.stage(
            SCANNING,
            file.variant(snapshot, deobfuscates),
            writer ->
                file.whileUnchanged(
                    () ->
                        DumpCatalogWriter.write(content.hprof(), inContent, file.path(), writer)));
    return new DumpCatalog(content, stage);
  }

  public Hprof hprof() {
    return hprof;
  }

  public Facts facts() {
    return facts;
  }

  public AddressMap addresses() {
    return addresses;
  }

  /** Present if the dump is a redacted copy. */
  public Optional<RedactionMark> redactionMark() {
    return redactionMark;
  }

  /** Present if the dump is a heap graph from a Perfetto trace. */
  public Optional<PerfettoGraph> perfettoGraph() {
    return graph;
  }

  /** What could not be read, a phrase for each cause. */
  public List<String> damage() {
    return damage;
  }

  /**
   * Alternating start and end offsets of runs of well-formed heap records that cover the snapshot.
   */
  public LongColumn runs() {
    return stage.longs("runs");
  }

  public List<ClassRecord> classes() {
    return decodeAll("classes", record -> new ClassRecord(hprof, record));
  }

  /** The classes that a heap graph names, but has no class object for. */
  public List<ClassRecord> classesWithoutObjects() {
    return graph.stream()
        .flatMapToLong(present -> Arrays.stream(present.classesWithoutObjects()))
        .mapToObj(record -> new ClassRecord(hprof, record))
        .toList();
  }

  public List<RootRecord> roots() {
    return decodeAll("roots", record -> RootRecord.read(hprof, record));
  }

  /** HotSpot 8 to 17 writes the roots last, and the classes last among them. */
  public boolean rootsAreLost() {
    return stage.longs("roots").length() == 0
        || (!damage.isEmpty()
            && roots().stream().noneMatch(root -> root.kind() == RootKind.STICKY_CLASS));
  }

  /** A name, or a placeholder for one that the dump lacks. */
  public String symbol(long id) {
    long body = symbolBody(id);
    if (body == LongTable.ABSENT) {
      return "unnamed_" + Long.toHexString(id);
    }
    int length = (int) symbolLength(body) - hprof.idSize();
    return decodeName(hprof.bytes(body + hprof.idSize(), length));
  }

  /** The name of a class as the VM spells it, if the dump has one. */
  public @Nullable String className(long address) {
    return nameOfLoaded(classNames.get(symbolKey(address)));
  }

  /** The Android heap that a record is in, or null for the default one. */
  public @Nullable String heapAt(long record) {
    long heapInfo = heapInfoAt(record);
    return heapInfo == DEFAULT_HEAP ? null : symbol(hprof.id(heapInfo + 1 + Integer.BYTES));
  }

  /** The record that names the heap of another, or {@link #DEFAULT_HEAP}. */
  long heapInfoAt(long record) {
    int low = 0;
    int high = heaps.length() / 2;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (heaps.get(2 * middle) <= record) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low == 0 || heaps.get(2 * low - 1) == 0 ? DEFAULT_HEAP : heaps.get(2 * low - 2);
  }

  /** Pairs of an offset and the id of the name of the heap that starts there. */
  LongColumn heaps() {
    return heaps;
  }

  /** The frames of a stack trace, innermost first. None if the dump lacks it. */
  public List<Frame> stackTrace(int serial) {
    long body = table("traces").get(serial);
    if (body == LongTable.ABSENT) {
      return List.of();
    }
    long count = (traceLength(body) - TRACE_PREFIX) / hprof.idSize();
    LongTable bodies = table("frames");
    List<Frame> frames = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      frames.add(frameAt(bodies.get(hprof.id(body + TRACE_PREFIX + i * hprof.idSize()))));
    }
    // Some tools that strip a dump keep its stacks, but none of their frames.
    return frames.stream().allMatch(Frame.MISSING::equals) ? List.of() : frames;
  }

  /** HotSpot writes a record for each frame of each thread, so many records say the same. */
  private Frame frameAt(long body) {
    if (body == LongTable.ABSENT) {
      return Frame.MISSING;
    }
    long numbers = body + 4L * hprof.idSize();
    FrameRecord record =
        new FrameRecord(
            hprof.int32(numbers),
            hprof.id(body + hprof.idSize()),
            hprof.id(body + 3L * hprof.idSize()),
            hprof.int32(numbers + Integer.BYTES));
    return decodedFrames.computeIfAbsent(record, this::decode);
  }

  private Frame decode(FrameRecord record) {
    String className = nameOfLoaded(table("classSerials").get(record.classSerial()));
    return new Frame(
        Objects.requireNonNullElse(className, "?"),
        symbol(record.methodId()),
        record.fileId() == 0 ? "" : symbol(record.fileId()),
        record.line());
  }

  /** Ids are often aligned pointers, whose low bits would cluster in a few slots of a table. */
  static long symbolKey(long id) {
    return id ^ (id >>> 4);
  }

  /** Where a symbol's id and text are, or {@link LongTable#ABSENT}. */
  long symbolBody(long id) {
    return symbols.get(symbolKey(id));
  }

  /** How much of the body of a symbol's record is read. */
  long symbolLength(long body) {
    return Math.min(bodyLength(body), hprof.idSize() + MAX_SYMBOL_BYTES);
  }

  /** The same for a stack trace. */
  long traceLength(long body) {
    long recorded = hprof.u4(body + 2 * Integer.BYTES);
    long room = (bodyLength(body) - TRACE_PREFIX) / hprof.idSize();
    return TRACE_PREFIX + Math.min(recorded, room) * hprof.idSize();
  }

  long nameIdOfLoaded(long body) {
    return hprof.id(body + 2 * Integer.BYTES + hprof.idSize());
  }

  private @Nullable String nameOfLoaded(long body) {
    return body == LongTable.ABSENT ? null : symbol(nameIdOfLoaded(body));
  }

  private Optional<RedactionMark> readRedactionMark() {
    long body = symbolBody(RedactionMark.SYMBOL_ID);
    if (body == LongTable.ABSENT || bodyLength(body) > Integer.MAX_VALUE) {
      return Optional.empty();
    }
    byte[] text = hprof.bytes(body + hprof.idSize(), (int) bodyLength(body) - hprof.idSize());
    return RedactionMark.parse(new String(text, StandardCharsets.US_ASCII));
  }

  private long bodyLength(long body) {
    return hprof.u4(body - Integer.BYTES);
  }

  LongTable table(String name) {
    return new LongTable(stage.longs(name));
  }

  /** VMs write modified UTF-8. Tools that rewrite dumps use the standard kind, which it rejects. */
  private static String decodeName(byte[] bytes) {
    String standard = new String(bytes, StandardCharsets.UTF_8);
    if (standard.indexOf('\uFFFD') < 0) {
      return standard;
    }
    byte[] counted =
        ByteBuffer.allocate(Short.BYTES + bytes.length)
            .putShort((short) bytes.length)
            .put(bytes)
            .array();
    try {
      return new DataInputStream(new ByteArrayInputStream(counted)).readUTF();
    } catch (IOException e) {
      return standard;
    }
  }

  private <T> List<T> decodeAll(String column, LongFunction<T> decode) {
    LongColumn records = stage.longs(column);
    List<T> decoded = new ArrayList<>(records.length());
    for (int i = 0; i < records.length(); i++) {
      decoded.add(decode.apply(records.get(i)));
    }
    return decoded;
  }
}
