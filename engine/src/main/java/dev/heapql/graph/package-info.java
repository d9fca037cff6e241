/** Edges, reachability, paths and dominators: algorithms on ints, which need no dump. */
@NullMarked
package dev.heapql.graph;

import org.jspecify.annotations.NullMarked;
