/**
 * Finds the objects that should have been collected and were not, and says which reference is to
 * blame.
 */
@NullMarked
package dev.heapql.android.leaks;

import org.jspecify.annotations.NullMarked;
