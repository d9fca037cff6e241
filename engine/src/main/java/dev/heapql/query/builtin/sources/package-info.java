/** The built-in sources of rows. Their algorithms are in the analyses. */
@NullMarked
package dev.heapql.query.builtin.sources;

import org.jspecify.annotations.NullMarked;
