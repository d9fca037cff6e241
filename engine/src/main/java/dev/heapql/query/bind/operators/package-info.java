/** Binds comparisons, logic, arithmetic and the other operators of expressions. */
@NullMarked
package dev.heapql.query.bind.operators;

import org.jspecify.annotations.NullMarked;
