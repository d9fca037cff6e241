package dev.heapql.query.plan;

/**
 * What an expression turns out to mean. Each kind can stand for the others where that makes sense.
 */
public sealed interface Bound permits Scalar, Relation, ClassPattern {}
