package dev.heapql.model.collections;

import dev.heapql.model.collections.Containers.Entry;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import org.jspecify.annotations.Nullable;

/**
 * Where in a collection a part of a rule is evaluated.
 *
 * @param owner the collection or the part whose rule it is
 * @param self what {@code this} means: the owner, or inside {@code each} and the like, an element
 * @param depth how many collections and parts lie around the owner
 */
record RecipeScope(
    Reading reading,
    BoundRule rule,
    int owner,
    @Nullable Object self,
    @Nullable Object key,
    long index,
    @Nullable RecipeScope outer,
    int depth) {

  HeapObjects objects() {
    return reading.objects;
  }

  RecipeScope at(long slot) {
    return new RecipeScope(reading, rule, owner, self, key, slot, outer, depth);
  }

  RecipeScope inside(Entry entry, long position) {
    return new RecipeScope(reading, rule, owner, entry.value(), entry.key(), position, this, depth);
  }

  RecipeScope inside(int node) {
    return new RecipeScope(reading, rule, owner, new Ref(node), null, 0, this, depth);
  }
}
