package dev.heapql.model.collections;

import static dev.heapql.model.objects.HeapObjects.NONE;

import dev.heapql.model.objects.Ref;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

/** The recipes that follow links. Their elements are the nodes. */
final class NodeRecipes {
  private NodeRecipes() {}

  static Recipe chain(Operand first, Operand next) {
    return scope -> {
      int head = first.reference(scope);
      return nodes(scope, -1, () -> new Chain(head, follow(next, scope)));
    };
  }

  static Recipe buckets(Operand table, Operand next) {
    return scope -> {
      InternalsReader reader = scope.reading().reader;
      int array = table.array(scope);
      int length = reader.tableLength(array);
      IntUnaryOperator successor = follow(next, scope);
      IntFunction<IntSupplier> chains =
          bucket -> new Chain(reader.objects.referenceAt(array, bucket), successor);
      scope.reading().addWork(length);
      return nodes(scope, length, () -> Buckets.concat(reader, length, chains));
    };
  }

  /** A binary tree, in order. */
  static Recipe tree(Operand root, Operand left, Operand right) {
    return scope -> {
      int top = root.reference(scope);
      return nodes(
          scope,
          -1,
          () -> inOrder(scope.reading(), top, follow(left, scope), follow(right, scope)));
    };
  }

  private static IntSupplier inOrder(
      Reading reading, int root, IntUnaryOperator left, IntUnaryOperator right) {
    return new IntSupplier() {
      private final IntArrayList pending = new IntArrayList();
      private int subtree = root;
      private int remaining = reading.objects.count();

      @Override
      public int getAsInt() {
        for (; subtree != NONE; subtree = left.applyAsInt(subtree)) {
          Job.checkpoint(remaining);
          if (--remaining < 0) {
            throw Misfit.contradiction();
          }
          pending.push(subtree);
        }
        if (pending.isEmpty()) {
          return NONE;
        }
        int node = pending.popInt();
        subtree = right.applyAsInt(node);
        return node;
      }
    };
  }

  private static IntUnaryOperator follow(Operand link, RecipeScope scope) {
    return node -> node == NONE ? NONE : link.reference(scope.inside(node));
  }

  private static Content nodes(RecipeScope scope, long capacity, Supplier<IntSupplier> walk) {
    scope.reading().markLazy();
    return new Content() {
      @Override
      public EntryCursor cursor() {
        return EntryCursor.over(walk.get(), node -> InternalsReader.element(new Ref(node)));
      }

      @Override
      public long capacity() {
        return capacity;
      }
    };
  }
}
