/** Finds and opens the files of a log: rotated, gzipped, in a folder or in a zip archive. */
@NullMarked
package dev.heapql.gclog.files;

import org.jspecify.annotations.NullMarked;
