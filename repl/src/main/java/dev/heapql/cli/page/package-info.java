/** The components and the style that the report and the explorer share. */
@NullMarked
package dev.heapql.cli.page;

import org.jspecify.annotations.NullMarked;
