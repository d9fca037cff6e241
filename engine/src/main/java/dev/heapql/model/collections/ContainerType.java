package dev.heapql.model.collections;

import dev.heapql.model.collections.Containers.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a class is, and how to read its instances if that is known.
 *
 * @param missing the fields for lack of which none of its rules fits, as {@code Class.field}
 */
record ContainerType(
    Kind kind,
    @Nullable CollectionLayout layout,
    @Nullable AddedFields added,
    List<String> missing) {}
