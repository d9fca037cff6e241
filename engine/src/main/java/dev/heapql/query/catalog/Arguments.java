package dev.heapql.query.catalog;

import dev.heapql.grammar.Span;
import dev.heapql.graph.NodeSet;
import dev.heapql.model.Snapshot;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.ClassPattern;
import dev.heapql.query.ir.Operands;
import dev.heapql.query.ir.Relation;
import dev.heapql.query.ir.RowSource;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import dev.heapql.work.QueryError;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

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

  /** That of the whole call. */
  Span span();

  /** A single value. */
  Term value(int index);

  /** A value, or nothing if the expression names what the dump lacks. */
  Optional<Term> valueIfKnown(int index);

  /** A value that must be a number. */
  Term number(int index);

  /** A text that does not depend on any row. */
  String constantText(int index);

  /** One of a few words, in any letter case. */
  <E extends Enum<E>> E word(int index, Class<E> words);

  ClassPattern classes(int index);

  /** As {@link #classes}, where an interface would silently match nothing and so is an error. */
  ClassPattern instantiable(int index);

  /** Whether a query has no rows, or a collection no elements. */
  Term isEmpty(int index);

  /** The type of a value, or of what the rows of a query stand for. */
  Type typeOf(int index);

  /** A query on the baseline, with the context in which its rows are to be read. */
  Table onBaseline(int index);

  /**
   * The rows of a query on every dump of the fleet. It also says what the source {@link #returns}.
   */
  RowSource onEachDump(int index);

  DumpSeries series();

  /** For a source: what reads the value of a term from the operands of each run. */
  Function<Operands, @Nullable Object> operand(Term term);

  /** What gives the NodeSet of any set of objects. */
  Term objectSet(int index);

  /** The same, as an operand of a source. */
  Function<Operands, NodeSet> objects(int index);

  /**
   * As {@link #objects}, in their order and with any repeats. Lists and other values pass through.
   */
  Function<Operands, Iterable<?>> each(int index);

  /** As {@link #each}, but the name of a class means the class, and not its instances. */
  Function<Operands, Iterable<?>> objectsOrClasses(int index);

  /** The edges that a {@code Class.field} or a query of references stands for. */
  Function<Operands, NodeSet> edges(int index);

  /** A column of the row whose alias this is; otherwise the value itself. */
  Term column(int index, String name);

  /** A property made by {@code define}, for a source whose rows depend on it. */
  DefinedProperty defined(String name);

  /** The functions whose names start so. A user's replaces all built-in ones of its name. */
  List<QueryRule> rules(String prefix);

  /** The same for a column, which a query may never read: it raises no doubt about spellings. */
  DefinedProperty definedForColumn(String name);

  /** Makes a source's rows of a type that depends on its arguments. */
  void returns(RowType rows);

  /** The rows of a source, with the operands that it has asked for. */
  Relation scan(RowSource source, Function<Context, RowType> usualType);

  /** The term as a constant, if all its operands are. */
  Term folded(Term term);

  /** Rows with just their shown columns, as arrays. */
  record Table(Context context, List<String> names, List<Type> types, Iterable<Object[]> rows) {}
}
