/** Shallow sizes, from the object layout of each kind of VM. */
@NullMarked
package dev.heapql.model.sizes;

import org.jspecify.annotations.NullMarked;
