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
record Scope(
    Reading reading,
    BoundRule rule,
    int owner,
    @Nullable Object self,
    @Nullable Object key,
    long index,
    @Nullable Scope outer,
    int depth) {

  HeapObjects objects() {
    return reading.objects;
  }

  Scope at(long slot) {
    return new Scope(reading, rule, owner, self, key, slot, outer, depth);
  }

  Scope inside(Entry entry, long position) {
    return new Scope(reading, rule, owner, entry.value(), entry.key(), position, this, depth);
  }

  Scope inside(int node) {
    return new Scope(reading, rule, owner, new Ref(node), null, 0, this, depth);
  }
}
