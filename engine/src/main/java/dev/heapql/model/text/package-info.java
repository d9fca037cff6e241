/** Decodes Strings, boxes, enums and other objects that stand for a plain value. */
@NullMarked
package dev.heapql.model.text;

import org.jspecify.annotations.NullMarked;
