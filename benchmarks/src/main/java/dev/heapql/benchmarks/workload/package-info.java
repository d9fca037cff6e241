/** Programs that fill a heap in one shape and have HotSpot dump it. */
@NullMarked
package dev.heapql.benchmarks.workload;

import org.jspecify.annotations.NullMarked;
