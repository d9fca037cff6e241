/** Runs statements: binds names and types, plans, and executes. */
@NullMarked
package dev.heapql.query;

import org.jspecify.annotations.NullMarked;
