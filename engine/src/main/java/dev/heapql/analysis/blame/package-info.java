/** Who holds objects, and how much each holder has. */
@NullMarked
package dev.heapql.analysis.blame;

import org.jspecify.annotations.NullMarked;
