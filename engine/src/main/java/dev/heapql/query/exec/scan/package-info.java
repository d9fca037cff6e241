/** The operators that have no input: scans of objects, of references and of sources. */
@NullMarked
package dev.heapql.query.exec.scan;

import org.jspecify.annotations.NullMarked;
