/** Android's bitmaps: what they weigh, which are the same, and what they show. */
@NullMarked
package dev.heapql.android.bitmaps;

import org.jspecify.annotations.NullMarked;
