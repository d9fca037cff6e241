/** {@code --report}: one HTML page about a dump, made from queries that anyone could run. */
@NullMarked
package dev.heapql.cli.report;

import org.jspecify.annotations.NullMarked;
