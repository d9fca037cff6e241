/** The {@code heapql} command. Start at {@link dev.heapql.cli.Main}. */
@NullMarked
package dev.heapql.cli;

import org.jspecify.annotations.NullMarked;
