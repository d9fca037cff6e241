/** The properties that objects have besides their fields. */
@NullMarked
package dev.heapql.query.builtin.properties;

import org.jspecify.annotations.NullMarked;
