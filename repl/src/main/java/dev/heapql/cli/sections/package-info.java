/** What the report and the explorer show of a dump, each from its queries. */
@NullMarked
package dev.heapql.cli.sections;

import org.jspecify.annotations.NullMarked;
