/**
 * What a bound query is made of, and the operators that run it.
 *
 * <p>A value is what {@link dev.heapql.model.objects.HeapObjects} says, or a String, a class, a
 * trace or a List. A row is any Java object that its {@link dev.heapql.query.plan.RowType} can
 * read.
 */
@NullMarked
package dev.heapql.query.plan;

import org.jspecify.annotations.NullMarked;
