package dev.heapql.query.builtin;

import dev.heapql.query.plan.Aggregation;
import dev.heapql.query.plan.Scalar;
import java.util.function.BiFunction;

/**
 * An aggregate. Its body is given the input apart, as that may come from a group or from a query.
 */
public record AggregateDef(Doc doc, BiFunction<Scalar, Arguments, Aggregation> body) {}
