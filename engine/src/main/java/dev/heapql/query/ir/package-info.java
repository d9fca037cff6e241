/**
 * The typed, logical form of a query: a {@link dev.heapql.query.ir.Plan} gives rows, and a {@link
 * dev.heapql.query.ir.Term} computes a value from one. Both are immutable trees, which the binder
 * makes, the optimizer rewrites, and the executor compiles.
 */
@NullMarked
package dev.heapql.query.ir;

import org.jspecify.annotations.NullMarked;
