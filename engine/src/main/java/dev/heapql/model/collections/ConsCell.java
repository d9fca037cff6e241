package dev.heapql.model.collections;

import static dev.heapql.model.objects.HeapObjects.NONE;

import dev.heapql.model.collections.Containers.Entry;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A cell of a functional list, which has some elements and then those of another list. As every
 * cell is a list, some remember how many follow, or the sizes of all would take quadratic time.
 */
record ConsCell(Recipe own, Operand rest, Recipe.Gives wanted) implements Recipe {
  /** One cell in two to this power remembers. */
  private static final int MEMO_BITS = 4;

  @Override
  public Content read(RecipeScope scope) {
    RuledContent.Verdict verdict = count(scope);
    if (verdict.misfit() != null) {
      throw verdict.misfit();
    }
    return new Content() {
      @Override
      public long size() {
        return verdict.count();
      }

      @Override
      public EntryCursor cursor() {
        Walk walk = new Walk(ConsCell.this, scope);
        return new EntryCursor() {
          private EntryCursor current = EMPTY;

          @Override
          public @Nullable Entry next() {
            Entry entry = current.next();
            while (entry == null && walk.next != NONE) {
              current = walk.take().cursor();
              entry = current.next();
            }
            return entry;
          }
        };
      }
    };
  }

  private RuledContent.Verdict count(RecipeScope scope) {
    Map<Integer, RuledContent.Verdict> memo = scope.reading().containers.verdictsOfCells;
    IntArrayList remembering = new IntArrayList();
    LongArrayList countsBefore = new LongArrayList();
    Misfit misfit = null;
    long count = 0;
    try {
      for (Walk walk = new Walk(this, scope); walk.next != NONE; ) {
        if (remembers(walk.next)) {
          RuledContent.Verdict known = memo.get(walk.next);
          if (known != null) {
            misfit = known.misfit();
            count += known.count();
            break;
          }
          remembering.add(walk.next);
          countsBefore.add(count);
        }
        count += walk.take().cursor().count();
      }
    } catch (Misfit e) {
      misfit = e;
    }

    for (int i = 0; i < remembering.size(); i++) {
      memo.put(
          remembering.getInt(i), new RuledContent.Verdict(misfit, count - countsBefore.getLong(i)));
    }
    return new RuledContent.Verdict(misfit, count);
  }

  /** By a hash of the id, since the cells of a list may lie at any regular distance. */
  private static boolean remembers(int cell) {
    return HashCommon.murmurHash3(cell) >>> (Integer.SIZE - MEMO_BITS) == 0;
  }

  /** Goes from cell to cell, and ends with a collection of another layout if there is one. */
  private static final class Walk {
    private final Reading reading;
    private final int depth;
    private final Recipe.Gives wanted;
    private @Nullable RecipeScope first;
    private int next;

    // Brent's cycle detection: a mark is left at each power of two.
    private int mark = NONE;
    private long steps;

    Walk(ConsCell cell, RecipeScope first) {
      this.reading = first.reading();
      this.depth = first.depth();
      this.wanted = cell.wanted();
      this.first = first;
      this.next = first.owner();
    }

    /** The content of the next cell by itself. */
    Content take() {
      int id = next;
      if (id == mark) {
        throw Misfit.contradiction();
      }
      mark = Long.bitCount(++steps) == 1 ? id : mark;

      BoundRule rule = reading.ruleOf(id);
      RecipeScope scope = first != null || rule == null ? first : reading.enter(rule, id, depth);
      first = null;
      if (scope != null && Reading.recipeOf(scope) instanceof ConsCell cell) {
        next = cell.rest().reference(scope);
        return cell.own().read(scope);
      }
      next = NONE;
      return reading.wrapped(id, wanted, depth);
    }
  }
}
