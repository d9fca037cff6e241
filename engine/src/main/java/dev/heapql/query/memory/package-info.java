/**
 * The state of operators. All of it is made of {@link dev.heapql.query.memory.PagedLongs}, whose
 * pages are on the Java heap while the query is within its budget, and in mapped scratch files
 * beyond that. So an operator spills without knowing it, and has one algorithm for both cases.
 */
@NullMarked
package dev.heapql.query.memory;

import org.jspecify.annotations.NullMarked;
