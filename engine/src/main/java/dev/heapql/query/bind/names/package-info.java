/**
 * Resolves words and dotted names to columns, classes, statics and constants, and explains those
 * that mean nothing.
 */
@NullMarked
package dev.heapql.query.bind.names;

import org.jspecify.annotations.NullMarked;
