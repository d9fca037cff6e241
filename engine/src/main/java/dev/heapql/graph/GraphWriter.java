package dev.heapql.graph;

import dev.heapql.ErrorCode;
import dev.heapql.store.ColumnFile;
import dev.heapql.store.StageWriter;
import dev.heapql.work.InputError;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.IntConsumer;

/**
 * Writes a graph in one parallel pass. Workers gather the edges of a block of nodes, and reserve
 * the next range of the file in block order, so no pass is needed to count them first.
 *
 * <pre>
 * references.starts  int[objects + 2]  edges of node i are edges[starts[i] .. starts[i + 1]). The
 *                                      last node is the super-root
 * references.edges   int[edges]        the EdgeKind in the top 2 bits, and the target's id in the
 *                                      low 30
 * </pre>
 */
final class GraphWriter {
  private static final int BUFFERED_EDGES = 1 << 18;

  /** Each node takes an index for its implied edge too. */
  private static final int MAX_NODES_AND_EDGES = Integer.MAX_VALUE - 1;

  private final int nodes;
  private final Graph.Edges edges;
  private final ColumnFile startsFile;
  private final ColumnFile edgesFile;

  // Guarded by this.
  private int turn;
  private long claimed;

  GraphWriter(StageWriter stage, int nodes, Graph.Edges edges) {
    this.nodes = nodes;
    this.edges = edges;
    this.startsFile = stage.file("starts");
    this.edgesFile = stage.file("edges");
  }

  void write() {

    Parallel.forEachWorker(Parallel.blocks(nodes), Worker::new);
    startsFile.write(newBuffer(1).putInt((int) claimed).flip(), (long) nodes * Integer.BYTES);
  }

  /**
   * Waits until all earlier blocks have reserved their ranges, then reserves one for so many edges.
   */
  private synchronized long claim(int block, int count, boolean lastOfBlock) {
    boolean interrupted = false;
    while (turn != block) {
      try {
        wait();
      } catch (InterruptedException e) {
        // The turn must still be passed on. The wait is short, and the next write sees the flag.
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    claimed += count;
    if (lastOfBlock) {
      turn++;
      notifyAll();
    }
    return claimed - count;
  }

  private static ByteBuffer newBuffer(int ints) {
    return ByteBuffer.allocateDirect(ints * Integer.BYTES).order(ByteOrder.nativeOrder());
  }

  private final class Worker implements IntConsumer, Graph.EdgeSink {
    private final int[] buffered = new int[BUFFERED_EDGES];

    /** By node of the block: its number of edges, and then where they start. */
    private final int[] starts = new int[Parallel.BLOCK];

    private final ByteBuffer bytes = newBuffer(BUFFERED_EDGES);
    private final Parallel.Block listEdges = edges.into(this);
    private int block;
    private int size;
    private int flushed;

    @Override
    public void accept(int nextBlock) {
      block = nextBlock;
      size = 0;
      flushed = 0;
      int from = block * Parallel.BLOCK;
      int count = Parallel.blockEnd(block, nodes) - from;
      long position;
      Arrays.fill(starts, 0);
      try {
        listEdges.run(from, from + count);
      } finally {
        position = claim(block, size, true);
      }
      sumStarts(count, (int) position - flushed);
      writeEdges(position);
      writeInts(startsFile, starts, count, from);
    }

    private void sumStarts(int count, int blockStart) {
      int next = blockStart;
      for (int i = 0; i < count; i++) {
        int degree = starts[i];
        starts[i] = next;
        next += degree;
      }
    }

    @Override
    public void add(int source, int target, EdgeKind kind) {
      if (size == buffered.length) {
        Job.checkpoint();
        writeEdges(claim(block, size, false));
      }
      buffered[size++] = kind.pack(target);
      starts[source & (Parallel.BLOCK - 1)]++;
    }

    private void writeEdges(long position) {
      if (nodes + position + size > MAX_NODES_AND_EDGES) {
        throw new InputError(
            ErrorCode.LIMIT_EXCEEDED,
            String.format(
                Locale.ROOT,
                "the dump has more than the limit of %,d objects and references",
                MAX_NODES_AND_EDGES));
      }
      writeInts(edgesFile, buffered, size, position);
      flushed += size;
      size = 0;
    }

    private void writeInts(ColumnFile file, int[] values, int count, long position) {
      bytes.clear().asIntBuffer().put(values, 0, count);
      file.write(bytes.limit(count * Integer.BYTES), position * Integer.BYTES);
    }
  }
}
