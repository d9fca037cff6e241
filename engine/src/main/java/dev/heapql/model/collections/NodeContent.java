package dev.heapql.model.collections;

import dev.heapql.model.collections.Containers.Entry;
import dev.heapql.model.objects.Ref;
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
  public EntryCursor cursor() {
    return EntryCursor.over(walk(), this::entry);
  }

  @Override
  public Optional<Supplier<EntryCursor>> nodes() {
    return Optional.of(
        () ->
            EntryCursor.over(
                walk(),
                node -> entry(node) == null ? null : InternalsReader.element(new Ref(node))));
  }
}
