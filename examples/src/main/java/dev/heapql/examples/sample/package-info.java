/** Writes {@code sample.hprof}: an invented shopping app's heap, in Android's format. */
@NullMarked
package dev.heapql.examples.sample;

import org.jspecify.annotations.NullMarked;
