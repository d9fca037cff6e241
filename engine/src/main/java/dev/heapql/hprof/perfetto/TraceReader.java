package dev.heapql.hprof.perfetto;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import dev.heapql.ErrorCode;
import dev.heapql.hprof.Decoders;
import dev.heapql.hprof.DumpCatalog;
import dev.heapql.store.ColumnFile;
import dev.heapql.work.Amounts;
import dev.heapql.work.InputError;
import dev.heapql.work.Job;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.InflaterInputStream;

/**
 * The one pass over a trace. It sorts the packets of heap graphs by graph, copies them and the
 * mappings to a scratch file, and drops all that else is traced.
 */
final class TraceReader {
  /** A trace is nothing but field 1, repeated. */
  private static final int PACKET_TAG = 1 << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED;

  /** Perfetto's writers reserve four bytes for the length of a message. */
  private static final int LONGEST_PACKET = 1 << 28;

  private static final int PROCESS_TREE = 2;
  private static final int CLOCK_SNAPSHOT = 6;
  private static final int TIMESTAMP = 8;
  private static final int SEQUENCE_ID = 10;
  private static final int COMPRESSED_PACKETS = 50;
  private static final int HEAP_GRAPH = 56;
  private static final int TIMESTAMP_CLOCK_ID = 58;
  private static final int DEOBFUSCATION_MAPPING = 64;
  private static final int ZSTD_COMPRESSED_PACKETS = 133;

  final TraceClocks clocks = new TraceClocks();
  final ProcessNames processes = new ProcessNames();
  final SpooledMessages mappings = new SpooledMessages();

  private final Path file;
  private final ColumnFile spool;
  private final List<GraphPackets> graphs = new ArrayList<>();
  private final Map<Long, GraphPackets> latestOfSequence = new HashMap<>();
  private final List<String> damage = new ArrayList<>();
  private long malformedPackets;

  /** Whether compressed packets are being read. Those do not nest. */
  private boolean isInWrapper;

  private long spooled;

  TraceReader(Path file, ColumnFile spool) {
    this.file = file;
    this.spool = spool;
  }

  /**
   * Reads all that can be read.
   *
   * @throws IOException if the stream fails in any other way than by ending early
   */
  void read(InputStream trace) throws IOException {
    try {
      try {
        readPackets(trace);
      } catch (InvalidProtocolBufferException e) {
        // This also has an archive verify its checksum.
        trace.transferTo(OutputStream.nullOutputStream());
        damage.add("the trace is truncated, or goes on with bytes that are not packets");
      }
    } catch (EOFException e) {
      damage.add("the archive is truncated");
    }
    if (malformedPackets > 0) {
      damage.add(Amounts.count(malformedPackets, "packet", "packets") + " cannot be read");
    }
  }

  /** In the order in which they were taken. */
  List<GraphPackets> graphs() {
    return graphs.stream()
        .sorted(Comparator.comparingLong(graph -> graph.timestamp.nanos()))
        .toList();
  }

  /** What is wrong with the trace as a whole. */
  List<String> damage() {
    return damage;
  }

  private void readPackets(InputStream packets) throws IOException {
    CodedInputStream in = CodedInputStream.newInstance(packets);
    while (!in.isAtEnd()) {
      Job.checkpoint();
      int length = in.readTag() == PACKET_TAG ? in.readRawVarint32() : -1;
      if (length < 0 || length > LONGEST_PACKET) {
        throw new InvalidProtocolBufferException("not a packet");
      }
      ProtoReader packet = new ProtoReader(in.readRawBytes(length));
      in.resetSizeCounter();
      try {
        readPacket(packet);
      } catch (IOException e) {
        malformedPackets++;
      }
    }
  }

  private void readPacket(ProtoReader packet) throws IOException {
    long sequence = 0;
    long nanos = 0;
    long clock = TraceClocks.BOOTTIME;
    ProtoReader graph = null;
    while (packet.next()) {
      switch (packet.field()) {
        case SEQUENCE_ID -> sequence = packet.varint();
        case TIMESTAMP -> nanos = packet.varint();
        case TIMESTAMP_CLOCK_ID -> clock = packet.varint();
        case HEAP_GRAPH -> graph = packet.message();
        case PROCESS_TREE -> processes.addTree(packet.message());
        case CLOCK_SNAPSHOT -> clocks.addSnapshot(packet.message());
        case DEOBFUSCATION_MAPPING -> addMapping(packet.message().encoded());
        case COMPRESSED_PACKETS -> readWrapped(new InflaterInputStream(bytesOf(packet)));
        case ZSTD_COMPRESSED_PACKETS -> readWrapped(Decoders.zstd(bytesOf(packet), file));
        default -> {}
      }
    }
    if (graph != null) {
      addToGraph(sequence, new TraceClocks.Timestamp(clock, nanos), graph);
    }
  }

  private void readWrapped(InputStream packets) throws IOException {
    try (packets) {
      if (isInWrapper) {
        throw new InvalidProtocolBufferException("compressed packets within others");
      }
      isInWrapper = true;
      try {
        readPackets(packets);
      } finally {
        isInWrapper = false;
      }
    }
  }

  private static InputStream bytesOf(ProtoReader packet) throws IOException {
    ByteBuffer bytes = packet.message().encoded();
    byte[] copy = new byte[bytes.remaining()];
    bytes.get(copy);
    return new ByteArrayInputStream(copy);
  }

  private void addMapping(ByteBuffer mapping) {
    int length = mapping.remaining();
    mappings.add(append(mapping), length);
  }

  private void addToGraph(long sequence, TraceClocks.Timestamp time, ProtoReader message)
      throws IOException {
    GraphPackets.Part part = GraphPackets.Part.read(message);
    GraphPackets graph = latestOfSequence.get(sequence);
    if (graph == null || !graph.isContinuedBy(part, time)) {
      graph = new GraphPackets(part.pid(), time);
      graphs.add(graph);
      latestOfSequence.put(sequence, graph);
    }
    ByteBuffer bytes = message.encoded();
    int length = bytes.remaining();
    graph.add(part, append(bytes), length);
  }

  private long append(ByteBuffer bytes) {
    long offset = spooled;
    spooled += bytes.remaining();
    if (spooled > DumpCatalog.MAX_BYTES) {
      throw new InputError(
          ErrorCode.LIMIT_EXCEEDED, "the trace unpacks to more than the limit of 256 GB");
    }
    spool.write(bytes, offset);
    return offset;
  }
}
