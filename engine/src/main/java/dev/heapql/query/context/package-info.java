/** What the parts of one statement share: the dump, the settings, and the notes and doubts. */
@NullMarked
package dev.heapql.query.context;

import org.jspecify.annotations.NullMarked;
