/**
 * Parses logs into events, with a dialect for each format. Start at {@link
 * dev.heapql.gclog.parser.GcLog}.
 */
@NullMarked
package dev.heapql.gclog.parser;

import org.jspecify.annotations.NullMarked;
