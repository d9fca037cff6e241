package dev.heapql.model.collections;

import static java.util.Objects.requireNonNull;

import dev.heapql.model.collections.Containers.Entry;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The recipes that are made of other recipes. */
final class Combinators {
  private static final Entry NOTHING = new Entry(null, null);

  private Combinators() {}

  private record Concatenation(List<Content> pieces) implements Content {
    @Override
    public EntryCursor cursor() {
      Iterator<Content> rest = pieces.iterator();
      return new EntryCursor() {
        private EntryCursor current = EMPTY;

        @Override
        public @Nullable Entry next() {
          Entry entry = current.next();
          while (entry == null && rest.hasNext()) {
            current = rest.next().cursor();
            entry = current.next();
          }
          return entry;
        }
      };
    }

    @Override
    public long size() {
      long size = 0;
      for (Content piece : pieces) {
        size += piece.size();
      }
      return size;
    }

    @Override
    public boolean hasRandomAccess() {
      return pieces.stream().allMatch(Content::hasRandomAccess);
    }

    @Override
    public long capacity() {
      return pieces.stream().mapToLong(Content::capacity).max().orElse(-1);
    }

    @Override
    public @Nullable Entry at(long index) {
      long rest = index;
      for (Content piece : pieces) {
        Entry entry = piece.at(rest);
        if (entry != null) {
          return entry;
        }
        rest -= piece.size();
      }
      return null;
    }
  }

  /** Content with a recorded size, from which the count may differ by a slack. */
  private record Sized(Content content, long size, long slack) implements Content {
    @Override
    public EntryCursor cursor() {
      EntryCursor cursor = content.cursor();
      return new EntryCursor() {
        private long count;

        @Override
        public @Nullable Entry next() {
          Entry entry = cursor.next();
          if (entry == null ? count < size - slack : ++count > size + slack) {
            throw Misfit.contradiction();
          }
          return entry;
        }
      };
    }

    @Override
    public boolean hasRandomAccess() {
      return content.hasRandomAccess();
    }

    @Override
    public long capacity() {
      return content.capacity();
    }

    @Override
    public @Nullable Entry at(long index) {
      return content.at(index);
    }

    @Override
    public Optional<Content> groups() {
      return content.groups();
    }
  }

  private record Grouped(Content map, Content flattened) implements Content {
    @Override
    public EntryCursor cursor() {
      return flattened.cursor();
    }

    @Override
    public long size() {
      return flattened.size();
    }

    @Override
    public Optional<Content> groups() {
      return Optional.of(map);
    }
  }

  static Recipe concat(List<Recipe> pieces) {
    if (pieces.size() <= 1) {
      return pieces.isEmpty() ? Recipe.EMPTY : pieces.get(0);
    }
    return scope -> {
      List<Content> contents = new ArrayList<>(pieces.size());
      for (Recipe piece : pieces) {
        contents.add(piece.read(scope));
      }
      return new Concatenation(contents);
    };
  }

  static Recipe sized(Operand size, Recipe recipe, @Nullable Operand slack) {
    return scope -> {
      scope.reading().markLazy();
      return new Sized(
          recipe.read(scope), size.count(scope), slack == null ? 0 : slack.count(scope));
    };
  }

  static Recipe repeat(Operand element, Operand count) {
    return scope -> {
      Entry entry = InternalsReader.element(element.value(scope));
      return new ArrayLayouts.Computed(count.count(scope), index -> entry);
    };
  }

  static Recipe project(Recipe map, Function<Entry, @Nullable Object> part) {
    return scope -> new Views.Projection(map.read(scope), part);
  }

  /** Entries whose keys are the elements of one recipe, and whose values are those of another. */
  static Recipe zip(Recipe keyRecipe, Recipe valueRecipe) {
    return scope -> {
      Content keys = keyRecipe.read(scope);
      Content values = valueRecipe.read(scope);
      scope.reading().markLazy();
      Content zipped =
          () -> {
            EntryCursor keyCursor = keys.cursor();
            return values
                .cursor()
                .map(
                    value -> {
                      Entry key = keyCursor.next();
                      if (key == null) {
                        throw Misfit.contradiction();
                      }
                      return new Entry(key.value(), value.value());
                    });
          };
      return new Sized(zipped, keys.size(), 0);
    };
  }

  static Recipe reversed(Recipe forward) {
    return scope -> Views.reversed(forward.read(scope));
  }

  static Recipe slice(Recipe whole, Operand first, @Nullable Operand size) {
    return scope -> {
      Content content = whole.read(scope);
      long available = content.size();
      int start = first.atMost(available, scope);
      long rest = available - start;
      return new Views.Slice(content, start, size == null ? rest : size.atMost(rest, scope));
    };
  }

  /** A multimap: an entry for each element of each value of a map. */
  static Recipe grouped(Recipe map) {
    Recipe group =
        scope -> {
          int id = OperandCompiler.THIS.reference(scope);
          Content values = scope.reading().wrapped(id, Recipe.Gives.EITHER, scope.depth());
          Recipe entry = new Recipe.One(value -> scope.key(), OperandCompiler.THIS);
          return new Flattened(values, scope, RecipeScope::inside, entry);
        };
    return scope -> {
      Content groups = map.read(scope);
      return new Grouped(groups, new Flattened(groups, scope, RecipeScope::inside, group));
    };
  }

  /** A multimap that has no collection for each key, so that a subscript has nothing to give. */
  static Recipe ungrouped(Recipe entries) {
    return scope -> new Grouped(Content.UNKNOWN, entries.read(scope));
  }

  /** What a recipe gives for each index below a count. */
  static Recipe slots(Operand count, Recipe slot) {
    return scope -> {
      int slots = count.count(scope);
      scope.reading().addWork(slots);
      // Only a table has a choice of what is in a slot, and only its slots are a capacity.
      long capacity = slot instanceof Recipe.Choice ? slots : -1;
      Content indexes = new SlotLayouts.Cells(slots, slots, capacity, 1, index -> NOTHING);
      return new Flattened(indexes, scope, (outer, nothing, index) -> outer.at(index), slot);
    };
  }

  /** What a recipe gives for so many indexes, each of which leads to the next. */
  static Recipe links(Operand first, Operand count, Operand next, Recipe slot) {
    return scope -> {
      int size = count.count(scope);
      Content indexes =
          new Content() {
            @Override
            public long size() {
              return size;
            }

            @Override
            public EntryCursor cursor() {
              long[] index = {0};
              return EntryCursor.over(
                  size,
                  step -> {
                    index[0] = step == 0 ? first.number(scope) : next.number(scope.at(index[0]));
                    return InternalsReader.element(index[0]);
                  });
            }
          };
      Flattened.Descent toSlot =
          (outer, index, step) -> outer.at((Long) requireNonNull(index.value()));
      return new Flattened(indexes, scope, toSlot, slot);
    };
  }
}
