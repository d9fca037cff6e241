/** Sums up each run of a process: its pauses, and the trend of its live set. */
@NullMarked
package dev.heapql.gclog.summary;

import org.jspecify.annotations.NullMarked;
