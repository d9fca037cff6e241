/** Collections that take more room than their content needs. */
@NullMarked
package dev.heapql.analysis.waste;

import org.jspecify.annotations.NullMarked;
