/** Android's bitmaps: their sizes, their duplicates and their pixels. */
@NullMarked
package dev.heapql.android.bitmaps;

import org.jspecify.annotations.NullMarked;
