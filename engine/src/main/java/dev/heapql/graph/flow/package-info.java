/** Maximum flow, for minimum cuts and disjoint paths. */
@NullMarked
package dev.heapql.graph.flow;

import org.jspecify.annotations.NullMarked;
