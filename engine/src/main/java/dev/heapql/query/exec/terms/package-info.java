/** Evaluates terms on batches, subqueries included. */
@NullMarked
package dev.heapql.query.exec.terms;

import org.jspecify.annotations.NullMarked;
