/** The built-in aggregates. */
@NullMarked
package dev.heapql.query.builtin.aggregates;

import org.jspecify.annotations.NullMarked;
