/** Re-encodes a dump of HotSpot in the way that ART, Android's runtime, writes its own. */
@NullMarked
package dev.heapql.benchmarks.art;

import org.jspecify.annotations.NullMarked;
