/** The operators that put rows in order: the sort, and windows. */
@NullMarked
package dev.heapql.query.exec.sort;

import org.jspecify.annotations.NullMarked;
