/** One ranked list of what is wrong with a dump, drawn from the other analyses. */
@NullMarked
package dev.heapql.analysis.findings;

import org.jspecify.annotations.NullMarked;
