/** Threads: their states, stacks, locks and thread-local values. */
@NullMarked
package dev.heapql.model.threads;

import org.jspecify.annotations.NullMarked;
