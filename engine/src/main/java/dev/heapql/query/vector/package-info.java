/**
 * Columns of values for a few thousand rows at a time. A value is null, a Boolean, Long, Double or
 * String, an object ({@link dev.heapql.model.Ref}), a class, a trace, or a List of values.
 */
@NullMarked
package dev.heapql.query.vector;

import org.jspecify.annotations.NullMarked;
