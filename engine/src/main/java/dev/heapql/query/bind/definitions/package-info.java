/** What a session and the prelude define: variables, functions and properties. */
@NullMarked
package dev.heapql.query.bind.definitions;

import org.jspecify.annotations.NullMarked;
