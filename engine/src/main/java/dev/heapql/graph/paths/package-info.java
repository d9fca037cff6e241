/** Shortest paths from the GC roots, by breadth-first search. */
@NullMarked
package dev.heapql.graph.paths;

import org.jspecify.annotations.NullMarked;
