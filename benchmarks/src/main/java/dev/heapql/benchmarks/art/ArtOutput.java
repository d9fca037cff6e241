package dev.heapql.benchmarks.art;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import okio.Buffer;
import okio.BufferedSink;
import okio.Okio;
import shark.HprofRecordTag;

/**
 * The records of a dump, framed as ART frames them. Shark's own writer would put the whole heap
 * into one record, where ART writes a segment every few kilobytes.
 */
final class ArtOutput implements AutoCloseable {
  private static final int MOST_ENTRIES_PER_SEGMENT = 128;
  private static final int FULL_SEGMENT_BYTES = 4096;
  private static final int FIRST_SYMBOL = 0x40_0000;

  /** ART's spaces. */
  enum Heap {
    /** For a root, which is in none. */
    DEFAULT(0, "default"),
    IMAGE('I', "image"),
    APP('A', "app");

    final int id;
    final String label;

    Heap(int id, String label) {
      this.id = id;
      this.label = label;
    }
  }

  private final BufferedSink file;
  private final Map<String, Integer> symbols = new HashMap<>();
  private final Buffer segment = new Buffer();
  private int entries;

  /** Each segment starts in the default heap. */
  private Heap current = Heap.DEFAULT;

  ArtOutput(Path path, long timestamp) throws IOException {
    file = Okio.buffer(Okio.sink(path));
    file.writeUtf8("JAVA PROFILE 1.0.3\0").writeInt(FieldType.REFERENCE.bytes).writeLong(timestamp);
    for (Heap heap : Heap.values()) {
      symbol(heap.label);
    }
  }

  /** The id of a name, whose record is written when it is first asked for. */
  int symbol(String name) {
    Integer id = symbols.get(name);
    if (id == null) {
      id = FIRST_SYMBOL + symbols.size();
      symbols.put(name, id);
      record(HprofRecordTag.STRING_IN_UTF8, new Buffer().writeInt(id).writeUtf8(name));
    }
    return id;
  }

  /** Writes a top-level record, and leaves its body empty. */
  void record(HprofRecordTag tag, Buffer body) {
    try {
      file.writeByte(tag.getTag()).writeInt(0).writeInt((int) body.size()).writeAll(body);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Starts the record of a root or an object, and gives the buffer for the rest of it. */
  Buffer entry(HprofRecordTag tag, Heap heap) {
    if (entries == MOST_ENTRIES_PER_SEGMENT || segment.size() >= FULL_SEGMENT_BYTES) {
      endSegment();
    }
    entries++;
    if (heap != current) {
      current = heap;
      segment.writeByte(HprofRecordTag.HEAP_DUMP_INFO.getTag());
      segment.writeInt(heap.id).writeInt(symbol(heap.label));
    }
    return segment.writeByte(tag.getTag());
  }

  @Override
  public void close() throws IOException {
    try (file) {
      endSegment();
      record(HprofRecordTag.HEAP_DUMP_END, new Buffer());
    }
  }

  private void endSegment() {
    record(HprofRecordTag.HEAP_DUMP_SEGMENT, segment);
    entries = 0;
    current = Heap.DEFAULT;
  }
}
