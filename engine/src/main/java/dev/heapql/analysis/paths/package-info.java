/** What refers to what, and by which paths objects are held. */
@NullMarked
package dev.heapql.analysis.paths;

import org.jspecify.annotations.NullMarked;
