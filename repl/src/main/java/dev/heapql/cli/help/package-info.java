/** Help on the language, for the shell and for agents. */
@NullMarked
package dev.heapql.cli.help;

import org.jspecify.annotations.NullMarked;
