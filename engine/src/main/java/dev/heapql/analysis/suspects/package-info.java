/** Leak suspects: the few places where memory accumulates. */
@NullMarked
package dev.heapql.analysis.suspects;

import org.jspecify.annotations.NullMarked;
