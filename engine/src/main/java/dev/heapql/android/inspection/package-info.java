/** Asks Shark, LeakCanary's analyzer, what it knows of Android's objects and of its known leaks. */
@NullMarked
package dev.heapql.android.inspection;

import org.jspecify.annotations.NullMarked;
