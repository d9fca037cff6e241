/**
 * The same jobs done with Shark, each as a program that takes a dump, to be timed beside HeapQL.
 */
@NullMarked
package dev.heapql.benchmarks.shark;

import org.jspecify.annotations.NullMarked;
