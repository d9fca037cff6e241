/** How a source, function, aggregate or property is declared, and what its body may ask for. */
@NullMarked
package dev.heapql.query.catalog;

import org.jspecify.annotations.NullMarked;
