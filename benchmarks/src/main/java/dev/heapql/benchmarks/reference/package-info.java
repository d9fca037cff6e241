/** Tables of a dump in DuckDB, which give the answers that HeapQL's are checked against. */
@NullMarked
package dev.heapql.benchmarks.reference;

import org.jspecify.annotations.NullMarked;
