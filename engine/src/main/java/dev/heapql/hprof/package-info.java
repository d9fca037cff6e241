/** Records in bytes: what kind of file a dump is, where its records lie, and how to read each. */
@NullMarked
package dev.heapql.hprof;

import org.jspecify.annotations.NullMarked;
