/**
 * File-backed columns, which keep the Java heap small, and the cache that keeps them between runs.
 */
@NullMarked
package dev.heapql.store;

import org.jspecify.annotations.NullMarked;
