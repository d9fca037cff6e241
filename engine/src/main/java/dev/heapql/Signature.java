package dev.heapql;

import static java.util.stream.Collectors.joining;

import dev.heapql.query.catalog.Doc;
import java.util.List;
import java.util.stream.Stream;

/**
 * How a function, aggregate or source of an {@link Extension} is called, and what help says of it.
 * Immutable: each {@code with} gives a new one.
 */
public final class Signature {
  final String name;
  final List<Column> parameters;
  final boolean isParallel;
  private final String summary;
  private final String example;

  private Signature(
      String name, String summary, List<Column> parameters, String example, boolean isParallel) {
    this.name = name;
    this.summary = summary;
    this.parameters = parameters;
    this.example = example;
    this.isParallel = isParallel;
  }

  /**
   * A signature without parameters.
   *
   * @param name in lower case, of letters, digits and underscores. Queries may use any case
   * @param summary what it gives, in a sentence or two
   */
  public static Signature of(String name, String summary) {
    return new Signature(checked(name), summary, List.of(), "", false);
  }

  /**
   * Adds a parameter. An argument of another type is an error: when the query is bound if the type
   * is known then, and else in the first row that has one. A String, box or enum of the dump
   * arrives as its value, unless the type is {@code OBJECT} or {@code ANY}.
   */
  public Signature withParameter(String parameter, Column.Type type) {
    Column added = new Column(checked(parameter), type);
    if (parameters.stream().anyMatch(earlier -> earlier.name().equals(parameter))) {
      throw Failures.wrongCall(
          ErrorCode.DUPLICATE_NAME, name + "() has two parameters named " + parameter, "");
    }
    List<Column> all = Stream.concat(parameters.stream(), Stream.of(added)).toList();
    return new Signature(name, summary, all, example, isParallel);
  }

  /** Gives help a statement that uses it. */
  public Signature withExample(String statement) {
    return new Signature(name, summary, parameters, statement, isParallel);
  }

  /**
   * Whether many threads may run the code at once, which must then depend only on its arguments. By
   * default it runs on the thread that reads the result, and so does the rest of its query.
   */
  public Signature withParallel(boolean allowed) {
    return new Signature(name, summary, parameters, example, allowed);
  }

  /** Such as {@code domain(email)}. */
  @Override
  public String toString() {
    return parameters.stream().map(Column::name).collect(joining(", ", name + "(", ")"));
  }

  Doc doc() {
    return new Doc(toString(), summary, example.isEmpty() ? toString() : example);
  }

  static String checked(String name) {
    if (!name.matches("[a-z][a-z0-9_]*")) {
      throw Failures.wrongCall(
          ErrorCode.INVALID_CALL,
          "'" + name + "' is not a name that an extension can declare",
          "Start with a letter, and use only a to z, digits and underscores.");
    }
    return name;
  }
}
