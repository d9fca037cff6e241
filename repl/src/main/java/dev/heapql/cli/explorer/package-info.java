/** {@code heapql serve}: pages that are made from queries, and link to each other. */
@NullMarked
package dev.heapql.cli.explorer;

import org.jspecify.annotations.NullMarked;
