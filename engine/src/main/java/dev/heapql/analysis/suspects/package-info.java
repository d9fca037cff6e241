/** The few places where memory piles up. */
@NullMarked
package dev.heapql.analysis.suspects;

import org.jspecify.annotations.NullMarked;
