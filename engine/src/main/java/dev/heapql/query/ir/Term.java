package dev.heapql.query.ir;

import static java.util.Objects.requireNonNull;

import dev.heapql.grammar.Span;
import dev.heapql.query.context.Context;
import dev.heapql.query.types.Equality;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Doubt;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A typed expression that gives one value for each row. */
public sealed interface Term extends Bound {
  Term TRUE = constant(Type.BOOLEAN, true);
  Term NULL = constant(Type.ANY, null);

  Type type();

  /** The same term over other operands. It does not enter the plan of a subquery. */
  Term mapOperands(UnaryOperator<Term> rewrite);

  default List<Term> operands() {
    List<Term> operands = new ArrayList<>();
    Term unused =
        mapOperands(
            operand -> {
              operands.add(operand);
              return operand;
            });
    return operands;
  }

  /** The value if this is a constant, else null. */
  default @Nullable Object constantValue() {
    return this instanceof Constant constant ? constant.value() : null;
  }

  default boolean isConstant() {
    return this instanceof Constant;
  }

  /** Whether it reads no row, so that its value is the same wherever it stands. */
  default boolean isClosed() {
    return FreeSymbols.of(this).isEmpty();
  }

  /** Applies a function to the value, unless that is null. */
  default Term map(Type result, Function<Object, @Nullable Object> function) {
    return converted(result, new ScalarFunction.Unary(function));
  }

  /** Applies a conversion or a check that the query does not spell out. */
  default Term converted(Type result, ScalarFunction function) {
    return new Call(result, "", Notation.IMPLICIT, function, List.of(this));
  }

  /** The same term, with a name if it is a call that has none. */
  default Term named(String name) {
    return named(name, List.of());
  }

  /** The same, with the constants that the call's function has built in. */
  default Term named(String name, List<Term> constants) {
    return this instanceof Call call && call.notation() == Notation.IMPLICIT
        ? function(
            type(),
            name,
            Stream.concat(operands().stream(), constants.stream()).toList(),
            call.function())
        : this;
  }

  /** The same values, known to be of another type. */
  default Term withType(Type other) {
    if (this instanceof Constant constant) {
      return new Constant(other, constant.value());
    }
    return this instanceof Column column
        ? new Column(other, column.symbol())
        : converted(other, Call.IDENTITY);
  }

  static Term constant(Type type, @Nullable Object value) {
    return new Constant(type, value);
  }

  /** A call that has no name yet. It is a constant if all its operands are. */
  static Term call(Type type, List<Term> operands, ScalarFunction function) {
    return new Call(type, "", Notation.IMPLICIT, function, operands).folded();
  }

  /** A call that is left for the executor, even if its operands are constants. */
  static Term function(Type type, String name, List<Term> operands, ScalarFunction function) {
    return new Call(type, name, Notation.FUNCTION, function, operands);
  }

  /** An operator between two operands. It is a constant if both are. */
  static Term infix(Type type, Term left, String operator, Term right, ScalarFunction function) {
    return new Call(type, operator, Notation.INFIX, function, List.of(left, right)).folded();
  }

  /** A test that follows its operand, as {@code instanceof Order} does. */
  static Term suffix(Term operand, String test, ScalarFunction function) {
    return new Call(Type.BOOLEAN, test, Notation.SUFFIX, function, List.of(operand)).folded();
  }

  /** Null, which raises a doubt each time that it is evaluated. */
  static Term doubting(Context context, Doubt doubt) {
    ScalarFunction.Volatile raise =
        arguments -> {
          context.doubt(doubt);
          return null;
        };
    return function(Type.ANY, "doubt", List.of(), raise);
  }

  /** The type of what may be any of these. A plain null fits every type. */
  static Type commonType(List<Term> terms) {
    return terms.stream()
        .filter(term -> !term.isConstant() || term.constantValue() != null)
        .map(Term::type)
        .reduce(Type::or)
        .orElse(Type.ANY);
  }

  /** A column of a row. That of a select list is found at once, so no tuple is made for it. */
  static Term field(Term row, RowType.Column column) {
    if (row instanceof Tuple tuple) {
      return tuple.fields().get(requireNonNull(tuple.type().row()).indexOf(column));
    }
    return new Field(row, column);
  }

  /** How {@code explain} writes a call. */
  enum Notation {
    FUNCTION,
    INFIX,
    SUFFIX,
    /** Only the operands are written. */
    IMPLICIT
  }

  /** A value that is known when the query is bound. */
  record Constant(Type type, @Nullable Object value) implements Term {
    @Override
    public Term mapOperands(UnaryOperator<Term> rewrite) {
      return this;
    }
  }

  /** A column of the plan below, or of the current row of a query around this one. */
  record Column(Type type, Symbol symbol) implements Term {
    @Override
    public Term mapOperands(UnaryOperator<Term> rewrite) {
      return this;
    }
  }

  /** A column of a source's row, which is computed only if a query reads it. */
  record Field(Term row, RowType.Column column) implements Term {
    @Override
    public Type type() {
      return column.type();
    }

    @Override
    public Term mapOperands(UnaryOperator<Term> rewrite) {
      return new Field(rewrite.apply(row), column);
    }
  }

  /**
   * A row of a select list as one value: an array.
   *
   * @param presence null on the empty side of a left join, where the tuple is null too
   */
  record Tuple(Type type, List<Term> fields, Term presence) implements Term {
    @Override
    public Term mapOperands(UnaryOperator<Term> rewrite) {
      return new Tuple(type, fields.stream().map(rewrite).toList(), rewrite.apply(presence));
    }
  }

  /** {@code owner.name}, of an object of the dump. */
  record Member(Type type, Term owner, String name, MemberReader reader) implements Term {
    @Override
    public Term mapOperands(UnaryOperator<Term> rewrite) {
      return new Member(type, rewrite.apply(owner), name, reader);
    }
  }

  /**
   * A function of operands that are all evaluated first.
   *
   * @param name with the operands, it must tell what is computed: see {@link Terms#areSame}
   */
  record Call(
      Type type, String name, Notation notation, ScalarFunction function, List<Term> operands)
      implements Term {
    private static final ScalarFunction IDENTITY =
        new ScalarFunction.Unary(value -> value) {
          @Override
          public Vector apply(List<Vector> arguments, int rows) {
            return arguments.get(0);
          }
        };

    @Override
    public Term mapOperands(UnaryOperator<Term> rewrite) {
      return new Call(type, name, notation, function, operands.stream().map(rewrite).toList());
    }

    private Term folded() {
      return function.isVolatile() || !operands.stream().allMatch(Term::isConstant)
          ? this
          : constant(type, function.apply(operands.stream().map(Term::constantValue).toArray()));
    }
  }

  /** A form that evaluates an operand only for the rows that earlier ones left undecided. */
  record Conditional(Type type, Form form, List<Term> operands) implements Term {
    /** The operands of a {@code CASE} are each condition and its result, and last the default. */
    public enum Form {
      AND,
      OR,
      CASE,
      COALESCE
    }

    @Override
    public Term mapOperands(UnaryOperator<Term> rewrite) {
      return new Conditional(type, form, operands.stream().map(rewrite).toList());
    }
  }

  /** The language's {@code =}, which holds when the keys of both sides are equal, or null. */
  record Equal(Term left, Term right, Equality equality, boolean byIdentity) implements Term {
    @Override
    public Type type() {
      return Type.BOOLEAN;
    }

    @Override
    public Term mapOperands(UnaryOperator<Term> rewrite) {
      return new Equal(rewrite.apply(left), rewrite.apply(right), equality, byIdentity);
    }

    public Term leftKey() {
      return KeyFunction.of(left, equality.left(), byIdentity);
    }

    public Term rightKey() {
      return KeyFunction.of(right, equality.right(), byIdentity);
    }
  }

  /**
   * Whether a key is among others.
   *
   * @param keys gives an Iterable of keys: a subquery, or a call on one value such as a collection
   * @param mayBeShared whether many rows may search the same keys, which are then worth hashing
   */
  record In(Term key, Term keys, boolean mayBeShared) implements Term {
    @Override
    public Type type() {
      return Type.BOOLEAN;
    }

    @Override
    public Term mapOperands(UnaryOperator<Term> rewrite) {
      return new In(rewrite.apply(key), rewrite.apply(keys), mayBeShared);
    }
  }

  /**
   * A value made from one column of a plan. It is <i>correlated</i> if the plan reads the current
   * row of a query around it.
   *
   * @param written the rows as the query wrote them, which a failed assertion shows
   */
  record Subquery(Type type, Use use, Plan plan, Symbol column, Relation written, Span span)
      implements Term {
    /** What is made of the rows. */
    public enum Use {
      /** The value of the only row, or null. More rows are an error. */
      ONE_VALUE,
      /** Whether there is no row. */
      EMPTY,
      /** A List of the values. */
      LIST,
      /** A NodeSet of the objects among the values. */
      OBJECT_SET,
      /** An Iterable of the values, which runs the plan as it is read. */
      STREAM
    }

    @Override
    public Term mapOperands(UnaryOperator<Term> rewrite) {
      return this;
    }

    public Subquery withPlan(Plan other) {
      return new Subquery(type, use, other, column, written, span);
    }
  }
}
