/**
 * What a batch, the shell and a script share: running statements, and showing what came of them.
 */
@NullMarked
package dev.heapql.cli.run;

import org.jspecify.annotations.NullMarked;
