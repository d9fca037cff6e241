package dev.heapql.query.builtin;

import dev.heapql.grammar.Span;
import dev.heapql.graph.NodeSet;
import dev.heapql.model.Snapshot;
import dev.heapql.query.plan.ClassPattern;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.Frame;
import dev.heapql.query.plan.Relation;
import dev.heapql.query.plan.RowType;
import dev.heapql.query.plan.Scalar;
import dev.heapql.query.plan.Type;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The arguments of one call. A built-in says what each must be by how it asks for it, which it does
 * once, while the query is bound. Each method throws a {@link QueryError} if the argument is not
 * that.
 */
public interface Arguments {
  Context context();

  default Snapshot snapshot() {
    return context().snapshot();
  }

  int count();

  /** Whether the call has this argument, and it is not {@code *}. */
  boolean has(int index);

  Span span(int index);

  /** A single value. */
  Scalar value(int index);

  /** A value, or nothing if the expression names what the dump lacks. */
  Optional<Scalar> valueIfKnown(int index);

  /** A value that must be a number. */
  Scalar number(int index);

  /** A text that does not depend on any row. */
  String constantText(int index);

  /** One of a few words, in any letter case. */
  <E extends Enum<E>> E word(int index, Class<E> words);

  ClassPattern classes(int index);

  /** As {@link #classes}, where an interface would silently match nothing and so is an error. */
  ClassPattern instantiable(int index);

  /** The rows of a query, or the elements of a collection. */
  Relation contents(int index);

  /** The type of a value, or of what the rows of a query stand for. */
  Type typeOf(int index);

  /** A query on the baseline, with the context in which its rows are to be read. */
  Table onBaseline(int index);

  /** Any set of objects. */
  Function<Frame, NodeSet> objects(int index);

  /**
   * As {@link #objects}, in their order and with any repeats. Lists and other values pass through.
   */
  Function<Frame, Iterable<?>> each(int index);

  /** As {@link #each}, but the name of a class means the class, and not its instances. */
  Function<Frame, Iterable<?>> objectsOrClasses(int index);

  /** The edges that a {@code Class.field} or a query of references stands for. */
  Function<Frame, NodeSet> edges(int index);

  /** A column of the row whose alias this is; otherwise the value itself. */
  Scalar column(int index, String name);

  /** A property made by {@code define}, for a source whose rows depend on it. */
  DefinedProperty defined(String name);

  /** Makes a source's rows of a type that depends on its arguments. */
  void returns(RowType rows);

  /** Rows with just their shown columns, as arrays. */
  record Table(Context context, List<String> names, List<Type> types, Iterable<Object[]> rows) {}
}
