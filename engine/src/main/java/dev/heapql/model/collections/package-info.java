/**
 * Collections, read as their users see them. Start at {@link
 * dev.heapql.model.collections.Containers}; to teach it another type, add a line to {@code
 * KnownTypes}.
 */
@NullMarked
package dev.heapql.model.collections;

import org.jspecify.annotations.NullMarked;
