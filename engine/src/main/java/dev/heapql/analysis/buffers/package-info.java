/** The memory of direct buffers. */
@NullMarked
package dev.heapql.analysis.buffers;

import org.jspecify.annotations.NullMarked;
