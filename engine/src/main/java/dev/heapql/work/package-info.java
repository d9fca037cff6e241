/** What all layers share about doing work: threads, cancellation, progress and failure. */
@NullMarked
package dev.heapql.work;

import org.jspecify.annotations.NullMarked;
