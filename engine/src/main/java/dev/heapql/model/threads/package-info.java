/** Threads: their states, stacks and thread-local values. */
@NullMarked
package dev.heapql.model.threads;

import org.jspecify.annotations.NullMarked;
