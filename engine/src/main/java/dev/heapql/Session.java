package dev.heapql;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs statements, and keeps what {@code let} and {@code define} name. Safe for use by many
 * threads, which then see each other's names.
 */
public interface Session {
  /** Runs the statements in {@code text}. Short for {@code prepare(text).run()}. */
  default Result query(String text) {
    return prepare(text).run();
  }

  /** Runs the statements in {@code text} with values for their {@code $name} parameters. */
  default Result query(String text, Map<String, ?> parameters) {
    return prepare(text).with(parameters).run();
  }

  /**
   * Parses statements once, to be run any number of times.
   *
   * @throws HeapQlException of kind {@code WRONG_QUERY} on a syntax error
   */
  Query prepare(String text);

  /**
   * Names a value, as {@code let} does. The name {@code #3} is what {@code #3} in a query reads.
   *
   * @param value null, a number, boolean, string or {@link HeapObject}, or an iterable of these
   */
  void set(String name, @Nullable Object value);

  /** The names given by {@code let} and {@link #set}. Query a name to read its value. */
  Set<String> variables();

  /**
   * Makes a function for queries to call. It receives values as {@link Row#get(int)} gives them,
   * and returns anything that {@link #set} takes. It runs on the thread that reads the result.
   */
  void define(String name, Function<List<@Nullable Object>, @Nullable Object> function);

  /** The functions made by {@code define}, in a query or through {@link #define}. */
  Set<String> functions();

  /** The sources, functions, aggregates and properties: those built in, and those of extensions. */
  List<Builtin> builtins();

  /**
   * The doubts that {@link HeapObject#get}, {@link HeapObject#elements} and {@link
   * HeapObject#entries} have raised so far on this session's objects, such as for a size that is
   * null because it is unknown. They belong to no {@link Result}.
   */
  List<Result.Doubt> propertyDoubts();

  /**
   * The columns, fields and properties that can follow a dot, without running anything.
   *
   * @param sources what would follow {@code from}, such as {@code Order o, entries(o.lines) e}
   * @param owner what precedes the dot, such as {@code o.customer}; {@code this} for bare words
   */
  List<String> namesIn(String sources, String owner);

  /**
   * The words that a value can equal, such as the constants of an enum, without running anything.
   * Empty if it may be anything else.
   *
   * @param sources as for {@link #namesIn}
   */
  List<String> wordsOf(String sources, String value);
}
