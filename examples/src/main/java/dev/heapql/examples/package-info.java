/** Programs that embed the library. */
@NullMarked
package dev.heapql.examples;

import org.jspecify.annotations.NullMarked;
