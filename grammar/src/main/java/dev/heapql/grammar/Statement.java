package dev.heapql.grammar;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement of a script. */
public sealed interface Statement {
  Span span();

  <R> R accept(Visitor<R> visitor);

  /** Java 17 has no pattern switch. A visitor still makes a new kind of node a compile error. */
  interface Visitor<R> {
    R evaluate(Evaluate statement);

    R let(Let statement);

    R defineProperty(DefineProperty statement);

    R defineFunction(DefineFunction statement);

    R assertion(Assertion statement);

    R explain(Explain statement);
  }

  record Evaluate(Expr query, Span span) implements Statement {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.evaluate(this);
    }
  }

  record Let(String name, Expr value, Span span) implements Statement {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.let(this);
    }
  }

  record DefineProperty(String name, Expr owner, Expr body, Span span) implements Statement {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.defineProperty(this);
    }
  }

  record DefineFunction(String name, List<String> parameters, Expr body, Span span)
      implements Statement {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.defineFunction(this);
    }
  }

  record Assertion(Expr condition, @Nullable String message, Span span) implements Statement {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.assertion(this);
    }
  }

  record Explain(Expr query, boolean analyze, Span span) implements Statement {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.explain(this);
    }
  }
}
