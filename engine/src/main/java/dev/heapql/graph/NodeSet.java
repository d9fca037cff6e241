package dev.heapql.graph;

import static java.util.Objects.requireNonNull;

import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.Arrays;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A set of nodes, or of edges. It is a hash set while it is sparse, so that a query may make one
 * for each row, and a bit set once that is smaller.
 */
public final class NodeSet {
  /** A hash set takes about this many bits for each member. */
  private static final int BITS_PER_HASHED_MEMBER = 128;

  private final int bound;
  private @Nullable IntOpenHashSet sparse = new IntOpenHashSet(2);
  private @Nullable Bits dense;
  private int size;

  /** An empty set, for numbers below {@code bound}. */
  public NodeSet(int bound) {
    this.bound = bound;
  }

  /** The set of some numbers, without the negative ones. */
  public static NodeSet of(int bound, int... members) {
    NodeSet set = new NodeSet(bound);
    if (members.length > bound / BITS_PER_HASHED_MEMBER) {
      set.switchToBits();
    }
    for (int member : members) {
      if (member >= 0) {
        set.add(member);
      }
    }
    return set;
  }

  /** The numbers below {@code bound}, but for the excluded, that pass a test on many threads. */
  public static NodeSet outside(Bits excluded, int bound, IntPredicate test) {
    Bits bits = new Bits(bound);
    Parallel.forBlocks(
        bound,
        (from, to) ->
            excluded.forEach(
                from,
                to,
                false,
                node -> {
                  if (test.test(node)) {
                    bits.set(node);
                  }
                }));
    return wrap(bound, bits);
  }

  /** Takes ownership of the bits. */
  public static NodeSet wrap(int bound, Bits bits) {
    NodeSet set = new NodeSet(bound);
    set.sparse = null;
    set.dense = bits;
    set.size = bits.count();
    return set;
  }

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public boolean contains(int node) {
    return dense != null ? dense.get(node) : requireNonNull(sparse).contains(node);
  }

  /** Adds a member, and tells whether it is new. */
  public boolean add(int node) {
    boolean added = dense != null ? dense.add(node) : requireNonNull(sparse).add(node);
    if (added && ++size > bound / BITS_PER_HASHED_MEMBER && dense == null) {
      switchToBits();
    }
    return added;
  }

  private void switchToBits() {
    dense = toBits();
    sparse = null;
  }

  public void addAll(NodeSet other) {
    other.stream().forEach(this::add);
  }

  /** A new set of the members of either. */
  public NodeSet plus(NodeSet other) {
    if (dense == null && other.dense == null) {
      NodeSet union = of(bound, toArray());
      union.addAll(other);
      return union;
    }
    Bits union = copyToBits(bound);
    union.addAll(other.toBits());
    return wrap(bound, union);
  }

  /** A new set of the members that another lacks. */
  public NodeSet minus(NodeSet other) {
    if (dense == null) {
      return of(bound, stream().filter(node -> !other.contains(node)).toArray());
    }
    Bits rest = copyToBits(bound);
    rest.removeAll(other.toBits());
    return wrap(bound, rest);
  }

  /** A new set of the members of both. */
  public NodeSet intersect(NodeSet other) {
    return minus(minus(other));
  }

  /** The members in so many new bits, which may be changed. */
  public Bits copyToBits(int size) {
    return toBits().copy(size);
  }

  /** The members as bits, for a loop that tests all nodes. They must not be changed. */
  public Bits toBits() {
    if (dense != null) {
      return dense;
    }
    Bits bits = new Bits(bound);
    requireNonNull(sparse).forEach((IntConsumer) bits::set);
    return bits;
  }

  /** The members in ascending order. */
  public IntStream stream() {
    Bits bits = dense;
    return bits != null
        ? IntStream.iterate(bits.next(0), node -> node >= 0, node -> bits.next(node + 1))
        : Arrays.stream(toArray());
  }

  /** The members in ascending order. */
  public int[] toArray() {
    if (dense != null) {
      return dense.toArray(size);
    }
    int[] members = requireNonNull(sparse).toIntArray();
    Arrays.sort(members);
    return members;
  }

  /** The sum of a function over the members, which many threads may compute. */
  public long sum(IntToLongFunction function) {
    Bits bits = dense;
    if (bits == null) {
      return stream().mapToLong(function).sum();
    }
    LongAdder total = new LongAdder();
    Parallel.forBlocks(
        bound,
        (from, to) -> {
          long[] sum = {0};
          bits.forEach(from, to, true, node -> sum[0] += function.applyAsLong(node));
          total.add(sum[0]);
        });
    return total.sum();
  }

  /** The numbers that a function gives for the members, without the negative ones. */
  public NodeSet map(int newBound, IntUnaryOperator function) {
    int[] results = toArray();
    Parallel.forBlocks(
        results.length,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            results[i] = function.applyAsInt(results[i]);
          }
        });
    return of(newBound, results);
  }
}
