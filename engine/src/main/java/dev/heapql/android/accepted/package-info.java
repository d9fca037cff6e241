/** The signatures of leaks as text, and the file in which a team accepts some. */
@NullMarked
package dev.heapql.android.accepted;

import org.jspecify.annotations.NullMarked;
