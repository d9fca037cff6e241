package dev.heapql.hprof;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.heapql.hprof.BlockWriter.Block;
import dev.heapql.store.LongColumn;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes one snapshot as a dump of its own: a header, a {@link RedactionMark}, the {@link
 * NameRecords}, and a segment for each run of well-formed heap records. Nothing else is copied, so
 * neither are other snapshots, a profiler's records, or bytes that could not be parsed.
 */
public final class CopyWriter {
  private static final int BLOCK_BYTES = SubRecordScanner.RUN_BYTES;

  /** The first that has segments. */
  private static final String SEGMENTED_VERSION = "2";

  private static final String ANDROID_VERSION = "3";

  private final DumpCatalog catalog;
  private final Hprof hprof;
  private final LongColumn runs;
  private final Editor editor;
  private final List<Block> blocks = new ArrayList<>();

  /** Changes the heap records on their way. Any number of threads may call it. */
  public interface Editor {
    /** Overwrites parts of the record that lies between two offsets of the dump. */
    void edit(long record, long end, CopiedBytes copy);
  }

  private CopyWriter(DumpCatalog catalog, Editor editor) {
    this.catalog = catalog;
    this.hprof = catalog.hprof();
    this.runs = catalog.runs();
    this.editor = editor;
  }

  /**
   * Writes the copy, as gzip if it {@code compresses}.
   *
   * @throws java.io.UncheckedIOException if the stream fails
   */
  public static void write(
      DumpCatalog catalog,
      RedactionMark mark,
      Editor editor,
      OutputStream out,
      boolean compresses) {
    BlockWriter.write(catalog.hprof(), new CopyWriter(catalog, editor).plan(mark), out, compresses);
  }

  private List<Block> plan(RedactionMark mark) {
    blocks.add(records -> writeStart(mark, records));
    blocks.addAll(NameRecords.of(catalog));
    planRuns();
    blocks.add(records -> records.startRecord(TopLevelRecords.HEAP_END, 0));
    return blocks;
  }

  private void writeStart(RedactionMark mark, RecordBuffer records) {
    Header header = hprof.header();
    String version = header.isAndroid() ? ANDROID_VERSION : SEGMENTED_VERSION;
    records.append((Header.MAGIC + version + "\0").getBytes(US_ASCII));
    records.number(header.idSize(), Integer.BYTES);
    records.number(header.timestampMillis(), Long.BYTES);

    byte[] text = mark.text().getBytes(US_ASCII);
    records.startRecord(TopLevelRecords.SYMBOL, (long) header.idSize() + text.length);
    records.number(RedactionMark.SYMBOL_ID, header.idSize());
    records.append(text);
  }

  /** Short runs share a block, and a long one takes several. */
  private void planRuns() {
    int count = runs.length() / 2;
    int first = 0;
    for (int run = 0; run < count; run++) {
      if (endOf(run) - startOf(run) > 2 * BLOCK_BYTES) {
        planShortRuns(first, run);
        planLongRun(startOf(run), endOf(run));
        first = run + 1;
      } else if (endOf(run) - startOf(first) >= BLOCK_BYTES) {
        planShortRuns(first, run + 1);
        first = run + 1;
      }
    }
    planShortRuns(first, count);
  }

  private void planShortRuns(int from, int to) {
    if (from < to) {
      blocks.add(
          records -> {
            for (int run = from; run < to; run++) {
              writeSegment(startOf(run), endOf(run), records);
            }
          });
    }
  }

  /** Only its last record can be long. That may take all the 4 GB that a segment can have. */
  private void planLongRun(long start, long end) {
    long last = lastRecordOf(start, end);
    if (start < last) {
      blocks.add(records -> writeSegment(start, last, records));
    }
    for (long piece = last; piece < end; piece += BLOCK_BYTES) {
      long from = piece;
      blocks.add(
          records -> {
            if (from == last) {
              startSegment(last, end, records);
            }
            editor.edit(last, end, records.copy(from, Math.min(end, from + BLOCK_BYTES)));
          });
    }
  }

  private long lastRecordOf(long start, long end) {
    long record = start;
    while (hprof.end(record, end) < end) {
      record = hprof.end(record, end);
    }
    return record;
  }

  private void writeSegment(long start, long end, RecordBuffer records) {
    startSegment(start, end, records);
    CopiedBytes copy = records.copy(start, end);
    long record = start;
    while (record < end) {
      long next = hprof.end(record, end);
      editor.edit(record, next, copy);
      record = next;
    }
  }

  /** Android's current heap ends with each segment, so one that was split must name it again. */
  private void startSegment(long start, long end, RecordBuffer records) {
    long heapInfo = catalog.heapInfoAt(start);
    boolean repeats = heapInfo != DumpCatalog.DEFAULT_HEAP && heapInfo < start;
    long repeated = repeats ? hprof.end(heapInfo, start) - heapInfo : 0;
    records.startRecord(TopLevelRecords.HEAP_SEGMENT, repeated + end - start);
    if (repeats) {
      records.copy(heapInfo, heapInfo + repeated);
    }
  }

  private long startOf(int run) {
    return runs.get(2 * run);
  }

  private long endOf(int run) {
    return runs.get(2 * run + 1);
  }
}
