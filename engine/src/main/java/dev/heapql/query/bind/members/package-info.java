/** Binds {@code owner.name}, which may mean something else for each class. */
@NullMarked
package dev.heapql.query.bind.members;

import org.jspecify.annotations.NullMarked;
