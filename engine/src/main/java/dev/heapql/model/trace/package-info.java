/**
 * Paths as people read them: a {@link dev.heapql.model.trace.Trace} to show one, a shape to group
 * many, and a holder to blame.
 */
@NullMarked
package dev.heapql.model.trace;

import org.jspecify.annotations.NullMarked;
