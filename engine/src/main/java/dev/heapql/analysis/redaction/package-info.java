/** Decides what a copy of a dump keeps, and writes it. Start at {@link Redactor}. */
@NullMarked
package dev.heapql.analysis.redaction;

import org.jspecify.annotations.NullMarked;
