/** The runner behind {@code benchmarks/run}. Everything that it times is a process of its own. */
@NullMarked
package dev.heapql.benchmarks;

import org.jspecify.annotations.NullMarked;
