package dev.heapql.query.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** How a {@link Plan.Join} finds the right rows for a left row. */
public sealed interface JoinMethod {
  JoinMethod map(UnaryOperator<Term> terms);

  default List<Term> terms() {
    List<Term> terms = new ArrayList<>();
    JoinMethod unused =
        map(
            term -> {
              terms.add(term);
              return term;
            });
    return terms;
  }

  /** Takes them all. */
  record Loop() implements JoinMethod {
    @Override
    public JoinMethod map(UnaryOperator<Term> terms) {
      return this;
    }
  }

  /** Builds a hash table of the right side, and probes it. At most one key has many values. */
  record Hash(List<JoinKey> keys) implements JoinMethod {
    @Override
    public JoinMethod map(UnaryOperator<Term> terms) {
      return new Hash(keys.stream().map(key -> key.map(terms)).toList());
    }
  }

  /**
   * Does not read the right side, which is a {@link Plan.Instances}. A term on the left row gives
   * the only object that can match, and its class tells whether it does.
   */
  record Lookup(Term object) implements JoinMethod {
    @Override
    public JoinMethod map(UnaryOperator<Term> terms) {
      return new Lookup(terms.apply(object));
    }
  }
}
