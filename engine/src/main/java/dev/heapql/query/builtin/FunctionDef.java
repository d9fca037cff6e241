package dev.heapql.query.builtin;

import dev.heapql.query.plan.Scalar;
import java.util.function.Function;

/** A function that gives one value. */
public record FunctionDef(Doc doc, Function<Arguments, Scalar> body) {}
