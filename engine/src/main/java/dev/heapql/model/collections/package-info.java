/**
 * Collections, read as their users see them. Start at {@link
 * dev.heapql.model.collections.Containers}; to teach it a library's type, add a rule to a file in
 * {@code rules/layouts}, which {@code RecipeCompiler} compiles.
 */
@NullMarked
package dev.heapql.model.collections;

import org.jspecify.annotations.NullMarked;
