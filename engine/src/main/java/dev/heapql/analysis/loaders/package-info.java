/** Class loaders, and which of them should have gone. */
@NullMarked
package dev.heapql.analysis.loaders;

import org.jspecify.annotations.NullMarked;
