/** The classes of a dump: their names, fields and loaders, and sets and tables of them. */
@NullMarked
package dev.heapql.model.classes;

import org.jspecify.annotations.NullMarked;
