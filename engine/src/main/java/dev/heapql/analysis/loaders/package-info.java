/** Class loaders, and which of them have leaked. */
@NullMarked
package dev.heapql.analysis.loaders;

import org.jspecify.annotations.NullMarked;
