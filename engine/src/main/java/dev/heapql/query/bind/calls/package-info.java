/** Binds calls of sources, functions, aggregates and the methods of OQL. */
@NullMarked
package dev.heapql.query.bind.calls;

import org.jspecify.annotations.NullMarked;
