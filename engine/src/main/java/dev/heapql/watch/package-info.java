/**
 * Fails a test when an object that should have been collected was not, and shows what holds it.
 * {@link dev.heapql.watch.LeakWatcher} serves any test, and {@link dev.heapql.watch.LeakExtension}
 * those of JUnit 5.
 */
@NullMarked
package dev.heapql.watch;

import org.jspecify.annotations.NullMarked;
