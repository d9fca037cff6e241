/**
 * Rows that are Java objects, as sources give them: lazy iterables, and small collections on the
 * Java heap.
 */
@NullMarked
package dev.heapql.query.rows;

import org.jspecify.annotations.NullMarked;
