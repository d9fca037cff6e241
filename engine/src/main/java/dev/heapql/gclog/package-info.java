/**
 * Reads the garbage collection logs of Dalvik, ART and HotSpot. Needs no dump and no other package.
 */
@NullMarked
package dev.heapql.gclog;

import org.jspecify.annotations.NullMarked;
