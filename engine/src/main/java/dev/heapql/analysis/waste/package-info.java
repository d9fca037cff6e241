/** Collections that take more memory than their content needs. */
@NullMarked
package dev.heapql.analysis.waste;

import org.jspecify.annotations.NullMarked;
