/** What keeps objects alive, what they keep alive, and what a fix would free. */
@NullMarked
package dev.heapql.analysis.retention;

import org.jspecify.annotations.NullMarked;
