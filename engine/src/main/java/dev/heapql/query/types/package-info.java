/** What is known of values before a query runs, and how they compare when it does. */
@NullMarked
package dev.heapql.query.types;

import org.jspecify.annotations.NullMarked;
