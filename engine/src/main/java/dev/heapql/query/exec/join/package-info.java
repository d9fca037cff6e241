/** The join, and its ways to find the right rows for a left row. */
@NullMarked
package dev.heapql.query.exec.join;

import org.jspecify.annotations.NullMarked;
