/**
 * The sources, functions, aggregates and properties of the language. Each is declared once, and
 * that declaration feeds the binder, help, completion and the reference page.
 */
@NullMarked
package dev.heapql.query.builtin;

import org.jspecify.annotations.NullMarked;
