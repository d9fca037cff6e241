/**
 * The garbage collection logs of Dalvik, ART and HotSpot, which need no dump. This package has the
 * events that {@code parser} reads and {@code summary} adds up.
 */
@NullMarked
package dev.heapql.gclog;

import org.jspecify.annotations.NullMarked;
