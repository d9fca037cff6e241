package dev.heapql.query.catalog;

import dev.heapql.query.ir.Aggregation;
import dev.heapql.query.ir.Term;
import java.util.function.BiFunction;

/**
 * An aggregate. Its body is given the input apart, as that may come from a group or from a query.
 */
public record AggregateDef(Doc doc, BiFunction<Term, Arguments, Aggregation> body) {}
