/**
 * The object graph in compressed sparse rows, with its inbound edges and sets of nodes. The
 * algorithms in the subpackages work on these ints, and need no dump.
 */
@NullMarked
package dev.heapql.graph;

import org.jspecify.annotations.NullMarked;
