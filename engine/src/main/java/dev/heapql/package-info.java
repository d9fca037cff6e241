/**
 * Queries over Android and JVM heap dumps. Start at {@link dev.heapql.Heap}.
 *
 * <p>This package and {@code dev.heapql.watch} are the whole API; all other packages are internal.
 * The library prints nothing, and reports every failure as a {@link dev.heapql.HeapQlException}.
 */
@NullMarked
package dev.heapql;

import org.jspecify.annotations.NullMarked;
