/** Strings and arrays that have the same content. */
@NullMarked
package dev.heapql.analysis.duplicates;

import org.jspecify.annotations.NullMarked;
