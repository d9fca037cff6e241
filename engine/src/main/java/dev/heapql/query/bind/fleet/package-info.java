/** Queries over many dumps, of which only a few are open at a time. */
@NullMarked
package dev.heapql.query.bind.fleet;

import org.jspecify.annotations.NullMarked;
