package dev.heapql.query.catalog;

import dev.heapql.grammar.Span;
import dev.heapql.query.context.Context;
import java.util.function.Function;

/**
 * A function without parameters that a source looks for by its name, and runs as a query.
 *
 * @param isBuiltIn whether it comes with HeapQL
 * @param table binds it in a context, in which its rows are then to be read
 */
public record QueryRule(
    String name, boolean isBuiltIn, Span span, Function<Context, Arguments.Table> table) {
  /** How the names of the rules of {@code findings()} start. */
  public static final String FINDING = "finding_";
}
