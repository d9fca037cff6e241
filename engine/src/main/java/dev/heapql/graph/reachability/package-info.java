/**
 * Marking from the GC roots: how strongly each node is reachable, and what a removal would free.
 */
@NullMarked
package dev.heapql.graph.reachability;

import org.jspecify.annotations.NullMarked;
