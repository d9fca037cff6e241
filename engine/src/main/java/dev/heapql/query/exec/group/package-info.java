/** The operators that gather rows by equal keys. */
@NullMarked
package dev.heapql.query.exec.group;

import org.jspecify.annotations.NullMarked;
