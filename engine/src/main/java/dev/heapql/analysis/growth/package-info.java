/** What changed between two dumps. */
@NullMarked
package dev.heapql.analysis.growth;

import org.jspecify.annotations.NullMarked;
