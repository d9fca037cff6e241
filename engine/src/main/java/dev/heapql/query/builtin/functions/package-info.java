/** The built-in functions, and the methods of OQL. */
@NullMarked
package dev.heapql.query.builtin.functions;

import org.jspecify.annotations.NullMarked;
