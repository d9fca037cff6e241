/** Binds the clauses of queries into plans. */
@NullMarked
package dev.heapql.query.bind.queries;

import org.jspecify.annotations.NullMarked;
