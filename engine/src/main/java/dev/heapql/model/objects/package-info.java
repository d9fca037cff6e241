/** Reads the fields and elements of objects, and detects arrays that a redaction tool overwrote. */
@NullMarked
package dev.heapql.model.objects;

import org.jspecify.annotations.NullMarked;
