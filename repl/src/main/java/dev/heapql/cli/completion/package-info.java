/** Completes queries, for the shell and the explorer. */
@NullMarked
package dev.heapql.cli.completion;

import org.jspecify.annotations.NullMarked;
