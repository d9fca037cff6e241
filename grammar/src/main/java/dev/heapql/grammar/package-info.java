/** Turns the text of queries into a tree of records. Knows nothing of heaps. */
@NullMarked
package dev.heapql.grammar;

import org.jspecify.annotations.NullMarked;
