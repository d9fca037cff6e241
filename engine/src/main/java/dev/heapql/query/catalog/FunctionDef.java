package dev.heapql.query.catalog;

import dev.heapql.query.ir.Term;
import java.util.function.Function;

/** A function that gives one value. */
public record FunctionDef(Doc doc, Function<Arguments, Term> body) {}
