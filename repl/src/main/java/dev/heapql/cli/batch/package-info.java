/** Runs statements and scripts over any number of dumps, without a prompt. */
@NullMarked
package dev.heapql.cli.batch;

import org.jspecify.annotations.NullMarked;
