package dev.heapql.benchmarks.workload;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Graphs on which simple dominator algorithms take quadratic time. */
final class Tangles {
  static final class Rung {
    @Nullable Rung ahead;
    @Nullable Rung behind;
    @Nullable Rung across;
  }

  static final class Vertex {
    final Object[] neighbours;

    Vertex(int degree) {
      neighbours = new Object[degree];
    }
  }

  record Leaf(int number) {}

  final Rung ladder;
  final Object[] hugeArray;
  final Vertex denseCycles;
  final Object[] sharedLeaves;

  /**
   * Ends in a second array of the {@link #sharedLeaves}. To find each leaf's dominator by walking
   * up the tree from there is to walk the whole chain, once for each leaf.
   */
  final Object chainToSharedLeaves;

  /** The same, for a search that visits fields in the other order. */
  final Object[] sharedLeavesAgain;

  Tangles(Scale scale) {
    ladder = ladder(scale.of(1_500_000));
    hugeArray = leaves(scale.of(4_000_000));
    denseCycles = denseCycles(scale.of(500_000), 32);
    sharedLeaves = leaves(scale.of(1_000_000));
    Object chainEnd = List.of(sharedLeaves.clone(), new Needle());
    chainToSharedLeaves = DeepLists.chainTo(chainEnd, scale.of(1_000_000));
    sharedLeavesAgain = sharedLeaves.clone();
  }

  /** Two doubly linked rails, joined both ways at every step. */
  private static Rung ladder(int length) {
    Rung left = new Rung();
    Rung right = new Rung();
    for (int step = 0; step < length; step++) {
      left.across = right;
      right.across = left;
      left = extend(left);
      right = extend(right);
    }
    // Entered from one end only, but by either rail.
    left.across = right;
    return left;
  }

  private static Rung extend(Rung rail) {
    Rung next = new Rung();
    next.behind = rail;
    rail.ahead = next;
    return next;
  }

  private static Object[] leaves(int count) {
    return IntStream.range(0, count).mapToObj(Leaf::new).toArray();
  }

  private static Vertex denseCycles(int count, int degree) {
    SplittableRandom random = new SplittableRandom(1);
    Vertex[] vertices = new Vertex[count];
    Arrays.setAll(vertices, index -> new Vertex(degree));
    for (Vertex vertex : vertices) {
      Arrays.setAll(vertex.neighbours, index -> vertices[random.nextInt(count)]);
    }
    return vertices[0];
  }
}
