package dev.heapql.query.ir;

import java.util.function.UnaryOperator;

/**
 * A condition that holds just when two rows have a key in common.
 *
 * @param probe on the left row
 * @param build on the right row
 * @param hasMany whether each term gives an Iterable of keys, and not one key
 */
public record JoinKey(Term probe, Term build, boolean hasMany) {
  JoinKey map(UnaryOperator<Term> terms) {
    return new JoinKey(terms.apply(probe), terms.apply(build), hasMany);
  }
}
