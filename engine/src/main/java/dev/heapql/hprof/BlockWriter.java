package dev.heapql.hprof;

import dev.heapql.work.Parallel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/**
 * Fills and compresses the blocks of a file on all threads, and writes them in order. Each thread
 * holds one block at a time. Each block is a gzip member, as in the dumps that HotSpot compresses.
 */
final class BlockWriter implements IntConsumer {
  private static final int DEFLATE_BUFFER = 1 << 16;

  private final List<Block> blocks;

  /** Block i may be written once turn i has come. A block that fails passes that on instead. */
  private final List<CompletableFuture<Void>> turns;

  private final OutputStream out;
  private final boolean compresses;
  private final RecordBuffer records;
  private final ByteArrayOutputStream compressed = new ByteArrayOutputStream();

  /** About a megabyte of a file. */
  interface Block {
    void fill(RecordBuffer records);
  }

  private BlockWriter(
      Hprof hprof,
      List<Block> blocks,
      List<CompletableFuture<Void>> turns,
      OutputStream out,
      boolean compresses) {
    this.records = new RecordBuffer(hprof);
    this.blocks = blocks;
    this.turns = turns;
    this.out = out;
    this.compresses = compresses;
  }

  static void write(Hprof hprof, List<Block> blocks, OutputStream out, boolean compresses) {
    List<CompletableFuture<Void>> turns =
        Stream.generate(CompletableFuture<Void>::new).limit(blocks.size() + 1L).toList();
    turns.get(0).complete(null);
    Parallel.forEachWorker(
        blocks.size(), () -> new BlockWriter(hprof, blocks, turns, out, compresses));
  }

  @Override
  public void accept(int block) {
    CompletableFuture<Void> next = turns.get(block + 1);
    try {
      write(block);
      next.complete(null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      // This does nothing after a success.
      next.cancel(/* mayInterruptIfRunning= */ false);
    }
  }

  private void write(int block) throws IOException {
    records.clear();
    blocks.get(block).fill(records);
    if (compresses) {
      compress();
    }
    turns.get(block).join();
    if (compresses) {
      compressed.writeTo(out);
    } else {
      records.writeTo(out);
    }
  }

  private void compress() throws IOException {
    compressed.reset();
    try (OutputStream member = new FastGzip(compressed)) {
      records.writeTo(member);
    }
  }

  private static final class FastGzip extends GZIPOutputStream {
    FastGzip(OutputStream out) throws IOException {
      super(out, DEFLATE_BUFFER);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }
}
