/**
 * Runs plans. Each operator gives {@link dev.heapql.query.exec.Morsels}: stretches of its rows that
 * threads can work on side by side. Operators that must see the rows in order read them through
 * {@link dev.heapql.query.exec.Waves}, which is the only place where that work is spread.
 */
@NullMarked
package dev.heapql.query.exec;

import org.jspecify.annotations.NullMarked;
