/** Rebuilds the JDK's numbers, times and addresses from their fields. */
@NullMarked
package dev.heapql.model.values;

import org.jspecify.annotations.NullMarked;
