/** The interactive shell. Start at {@link dev.heapql.cli.shell.Shell}. */
@NullMarked
package dev.heapql.cli.shell;

import org.jspecify.annotations.NullMarked;
