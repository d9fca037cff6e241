/** What there is to say of one object, for the shell and for agents. */
@NullMarked
package dev.heapql.cli.inspect;

import org.jspecify.annotations.NullMarked;
