package dev.heapql.model.collections;

import dev.heapql.model.Ref;
import dev.heapql.model.collections.Containers.Entry;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The content of a collection that has an object, a node, for each entry. */
abstract class NodeContent implements Content {
  /** Supplies the nodes in the order of iteration, then {@link HeapObjects#NONE}. */
  abstract IntSupplier walk();

  /** The entry in a node, or null if it has none. */
  abstract @Nullable Entry entry(int node);

  @Override
  public Cursor cursor() {
    return Cursor.over(walk(), this::entry);
  }

  @Override
  public Optional<Supplier<Cursor>> nodes() {
    return Optional.of(
        () ->
            Cursor.over(walk(), node -> entry(node) == null ? null : Parts.element(new Ref(node))));
  }
}
