package dev.heapql.model.collections;

import dev.heapql.model.collections.Containers.Kind;
import org.jspecify.annotations.Nullable;

/** What a class is, and how to read its instances if that is known. */
record ContainerType(Kind kind, @Nullable CollectionLayout layout, @Nullable AddedFields added) {}
