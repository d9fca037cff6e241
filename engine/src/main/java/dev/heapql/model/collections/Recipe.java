package dev.heapql.model.collections;

import static dev.heapql.model.objects.HeapObjects.NONE;

import dev.heapql.model.collections.Containers.Entry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A way of keeping elements or entries, as a layout rule names it. It may throw {@link Misfit}. */
interface Recipe {
  /** What the place of a recipe in its rule calls for. */
  enum Gives {
    ELEMENTS,
    ENTRIES,
    EITHER
  }

  Recipe EMPTY = (Single) scope -> null;

  Content read(RecipeScope scope);

  /** The branch that applies, if this is a choice. */
  default Recipe choose(RecipeScope scope) {
    return this;
  }

  /** Gives one entry or none, which a loop can take without making a {@link Content} of it. */
  interface Single extends Recipe {
    @Nullable Entry entry(RecipeScope scope);

    @Override
    default Content read(RecipeScope scope) {
      Entry entry = entry(scope);
      return new ArrayLayouts.Computed(entry == null ? 0 : 1, index -> entry);
    }
  }

  /** Always gives one entry. */
  record One(Operand key, Operand value) implements Single {
    @Override
    public Entry entry(RecipeScope scope) {
      return new Entry(key.value(scope), value.value(scope));
    }
  }

  /** The recipe after the first condition that holds. */
  record Choice(List<Operand> conditions, List<Recipe> branches, Recipe otherwise)
      implements Recipe {
    @Override
    public Content read(RecipeScope scope) {
      return choose(scope).read(scope);
    }

    @Override
    public Recipe choose(RecipeScope scope) {
      for (int i = 0; i < conditions.size(); i++) {
        if (conditions.get(i).isTrue(scope)) {
          return branches.get(i).choose(scope);
        }
      }
      return otherwise.choose(scope);
    }
  }

  /** What a part holds by its own rule. A null part holds nothing. */
  record Part(Operand part) implements Recipe {
    @Override
    public Content read(RecipeScope scope) {
      RecipeScope inner = enter(scope);
      return (inner == null ? EMPTY : Reading.recipeOf(inner)).read(inner == null ? scope : inner);
    }

    @Nullable RecipeScope enter(RecipeScope scope) {
      int id = part.reference(scope);
      return id == NONE ? null : scope.reading().enterPart(id, scope.depth());
    }
  }
}
