/**
 * A Spring Boot application. It is a module of its own so that the benchmarks compile without the
 * frameworks, and no timed process has them on its class path.
 */
@NullMarked
package dev.heapql.benchmarks.shop;

import org.jspecify.annotations.NullMarked;
