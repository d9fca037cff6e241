/**
 * How rows pass between operators: batches, morsels, and the waves in which threads work on them.
 */
@NullMarked
package dev.heapql.query.exec.flow;

import org.jspecify.annotations.NullMarked;
