package dev.heapql.query.ir;

/**
 * What an expression turns out to mean. Each kind can stand for the others where that makes sense.
 */
public sealed interface Bound permits Term, Relation, ClassPattern {}
