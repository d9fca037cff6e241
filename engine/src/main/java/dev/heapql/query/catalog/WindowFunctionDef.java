package dev.heapql.query.catalog;

import dev.heapql.query.ir.WindowFunction;
import java.util.function.Function;

/** A function that is only ever called with {@code over}. */
public record WindowFunctionDef(Doc doc, Function<Arguments, WindowFunction> body) {}
