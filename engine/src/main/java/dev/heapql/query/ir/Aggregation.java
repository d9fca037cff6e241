package dev.heapql.query.ir;

import dev.heapql.query.memory.Arena;
import dev.heapql.query.types.Type;
import java.util.function.Function;

/**
 * One use of an aggregate in a query. It passes over the rows whose input is null.
 *
 * @param start makes its state for one run
 */
public record Aggregation(Term input, Type result, Function<Arena, Aggregator> start) {}
