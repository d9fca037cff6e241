/** Text on its way to a terminal or a file: escaping, widths, colours and units. */
@NullMarked
package dev.heapql.cli.text;

import org.jspecify.annotations.NullMarked;
