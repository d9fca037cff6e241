/** The references between objects, their strengths, and the GC roots. */
@NullMarked
package dev.heapql.model.references;

import org.jspecify.annotations.NullMarked;
