/**
 * Rewrites plans into ones that give the same rows sooner. Each rewrite is a {@link
 * dev.heapql.query.optimize.Rule}, and the {@link dev.heapql.query.optimize.Optimizer} lists them.
 */
@NullMarked
package dev.heapql.query.optimize;

import org.jspecify.annotations.NullMarked;
