/** The dominator tree and retained sizes, by Semi-NCA. */
@NullMarked
package dev.heapql.graph.dominators;

import org.jspecify.annotations.NullMarked;
