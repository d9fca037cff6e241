package dev.heapql.model.collections;

import static dev.heapql.model.objects.HeapObjects.NONE;

import dev.heapql.model.collections.Containers.Entry;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The recipes that read arrays. A null array is an empty one. */
final class ArrayRecipes {
  private static final int TRIE_BITS = 5;
  private static final int TRIE_WIDTH = 1 << TRIE_BITS;

  /** Enough for an index of any size. */
  private static final int MOST_LEVELS = 8;

  private ArrayRecipes() {}

  /** So many elements from a head, wrapping around; or without a size, all of them. */
  static Recipe ring(Operand elements, Operand head, @Nullable Operand size) {
    return scope -> {
      Reading reading = scope.reading();
      int array = elements.array(scope);
      int length = reading.reader.length(array);
      int used = size == null ? length : size.atMost(length, scope);
      return reading.isLost(array) || head.value(scope) == Operand.REMOVED
          ? reading.unlisted(used)
          : new ArrayLayouts.Run(reading.reader, array, head.atMost(length, scope), used, length);
    };
  }

  /** Alternating keys and values. */
  static Recipe pairs(Operand elements, @Nullable Operand size) {
    return scope -> {
      int array = elements.array(scope);
      int capacity = scope.reading().reader.length(array) / 2;
      return cells(scope, array, array, 2, capacity, size);
    };
  }

  /** Keys and values at the same indexes of two arrays. */
  static Recipe arrays(Operand keyArray, Operand valueArray, @Nullable Operand size) {
    return scope -> {
      InternalsReader reader = scope.reading().reader;
      int keys = keyArray.array(scope);
      int values = valueArray.array(scope);
      int capacity = Math.min(reader.length(keys), reader.length(values));
      return cells(scope, keys, values, 1, capacity, size);
    };
  }

  private static Content cells(
      RecipeScope scope, int keys, int values, int width, int capacity, @Nullable Operand size) {
    Reading reading = scope.reading();
    HeapObjects objects = reading.objects;
    int used = size == null ? capacity : size.atMost(capacity, scope);
    if (reading.isLost(keys) || reading.isLost(values)) {
      return reading.unlisted(used);
    }
    IntFunction<@Nullable Entry> entries =
        cell ->
            new Entry(
                objects.element(keys, cell * width),
                objects.element(values, cell * width + width - 1));
    return new SlotLayouts.Cells(used, used, capacity, width, entries);
  }

  /** Open addressing. A slot is vacant if the array of marks has null, 0 or false there. */
  static Recipe hashTable(
      Operand keyArray, @Nullable Operand valueArray, @Nullable Operand markArray) {
    return scope -> {
      Reading reading = scope.reading();
      InternalsReader reader = reading.reader;
      int keys = keyArray.array(scope);
      int values = valueArray == null ? keys : valueArray.array(scope);
      // Tables of primitive keys and objects mark vacancy by the value, so that 0 can be a key.
      int usual = reader.tableLength(keys) == 0 && reader.tableLength(values) > 0 ? values : keys;
      int marks = markArray == null ? usual : markArray.array(scope);
      int capacity = IntStream.of(keys, values, marks).map(reader::length).min().orElseThrow();

      reading.addWork(capacity);
      if (reading.isLost(keys) || reading.isLost(values) || reading.isLost(marks)) {
        reading.markLazy();
      }
      IntFunction<@Nullable Entry> cells =
          slot -> {
            Object mark = reading.element(marks, slot);
            if (mark == null || mark.equals(false) || OperandCompiler.same(mark, 0L)) {
              return null;
            }
            Object key = keys == marks ? mark : reading.element(keys, slot);
            return valueArray == null
                ? InternalsReader.element(key)
                : new Entry(key, reading.element(values, slot));
          };
      return new SlotLayouts.Cells(-1, capacity, capacity, 1, cells);
    };
  }

  /** The elements at the bottom of arrays of arrays. */
  static Recipe nested(Operand root, Operand levels) {
    Recipe top = ring(root, scope -> 0L, null);
    return scope -> below(top.read(scope), levels.atMost(MOST_LEVELS, scope) - 1, scope);
  }

  private static Content below(Content arrays, int levels, RecipeScope outer) {
    Recipe whole = ring(OperandCompiler.THIS, scope -> 0L, null);
    Recipe child = scope -> below(whole.read(scope), levels - 1, scope);
    return levels <= 0 ? arrays : new Flattened(arrays, outer, RecipeScope::inside, child);
  }

  /**
   * A persistent vector: each level takes five bits of the index, from {@code shift} down. A node
   * is an array, or has one in a field called {@code array} or {@code arr}.
   */
  static Recipe trie(Operand root, Operand shift, Operand size) {
    return scope -> {
      Reading reading = scope.reading();
      int top = root.reference(scope);
      int topShift = shift.atMost(TRIE_BITS * MOST_LEVELS, scope);
      int count = size.atMost((long) TRIE_WIDTH << topShift, scope);
      reading.markLazy();
      return new ArrayLayouts.Computed(
          count,
          new LongFunction<@Nullable Entry>() {
            private long leafNumber = -1;
            private int leaf;

            @Override
            public Entry apply(long index) {
              if (index >> TRIE_BITS != leafNumber) {
                leaf = leafOf(reading, top, topShift, index);
                leafNumber = index >> TRIE_BITS;
              }
              return InternalsReader.element(reading.element(leaf, index % TRIE_WIDTH));
            }
          });
    };
  }

  private static int leafOf(Reading reading, int root, int topShift, long index) {
    int array = arrayOfNode(reading, root);
    for (int shift = topShift; shift > 0; shift -= TRIE_BITS) {
      if (!(reading.element(array, (index >> shift) % TRIE_WIDTH) instanceof Ref child)) {
        throw Misfit.contradiction();
      }
      array = arrayOfNode(reading, child.id());
    }
    return array;
  }

  private static int arrayOfNode(Reading reading, int node) {
    int inner = reading.objects.field("array", "arr").reference(node);
    return reading.arrayIn(inner == NONE ? node : inner);
  }

  /**
   * A queue in circular buffers, each of which has the next in an extra slot at its end. A mark in
   * place of an element says that it is in the next buffer, as are those after it.
   */
  static Recipe rings(Operand buffer, Operand first, Operand size, Operand jump) {
    return scope -> {
      Reading reading = scope.reading();
      int firstRing = buffer.array(scope);
      long start = first.number(scope);
      int count = size.count(scope);
      Object mark = jump.value(scope);
      reading.markLazy();
      return new Content() {
        @Override
        public long size() {
          return count;
        }

        @Override
        public EntryCursor cursor() {
          int[] ring = {firstRing};
          return EntryCursor.over(
              count,
              index -> {
                Object element = inRing(reading, ring[0], start + index);
                if (element != null && element.equals(mark)) {
                  Object next = reading.element(ring[0], reading.reader.length(ring[0]) - 1);
                  ring[0] = reading.arrayIn(next instanceof Ref ref ? ref.id() : NONE);
                  element = inRing(reading, ring[0], start + index);
                }
                return InternalsReader.element(element);
              });
        }
      };
    };
  }

  private static @Nullable Object inRing(Reading reading, int ring, long index) {
    return reading.element(ring, index % Math.max(1, reading.reader.length(ring) - 1));
  }
}
