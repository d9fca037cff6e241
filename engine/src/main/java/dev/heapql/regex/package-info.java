/**
 * Regular expressions with the syntax and meaning of {@link java.util.regex.Pattern}, for texts of
 * any length.
 *
 * <p>Java's matcher recurses once for each iteration of a repeated group, and backtracks
 * catastrophically on some patterns. So it gets a budget, and beyond that a {@link
 * dev.heapql.regex.Backtracker} takes over. That knows only how the parts of a pattern combine.
 * What each character class, escape and anchor matches is still left to Java, so the two cannot
 * disagree on it.
 */
@NullMarked
package dev.heapql.regex;

import org.jspecify.annotations.NullMarked;
