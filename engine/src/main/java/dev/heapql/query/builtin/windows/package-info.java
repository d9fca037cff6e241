/** The window functions, and aggregates over windows. */
@NullMarked
package dev.heapql.query.builtin.windows;

import org.jspecify.annotations.NullMarked;
