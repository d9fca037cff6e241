/** Writes rows in each output format. Start at {@link dev.heapql.cli.format.Format}. */
@NullMarked
package dev.heapql.cli.format;

import org.jspecify.annotations.NullMarked;
