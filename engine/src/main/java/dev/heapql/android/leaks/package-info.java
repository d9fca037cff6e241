/** Finds the objects that should be gone and are not, and says which reference is to blame. */
@NullMarked
package dev.heapql.android.leaks;

import org.jspecify.annotations.NullMarked;
