package dev.heapql;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collector;
import java.util.stream.Stream;

/**
 * Adds to the language. A program gives extensions to {@link HeapOptions#withExtensions}; the
 * command line finds them in a jar, as {@linkplain java.util.ServiceLoader services}.
 *
 * <p>An extension is trusted code. Every session and view of the heap has what it adds, and so does
 * the baseline.
 */
@FunctionalInterface
public interface Extension {
  /** Declares what this extension adds. It is called once, before any dump is opened. */
  void register(Registrar registrar);

  /** Computes the rows of a source. */
  @FunctionalInterface
  interface Source {
    /**
     * The rows, each with a value for every column. The stream is read lazily, except that the JDK
     * buffers all that a {@link Stream#flatMap} makes of one element. It is closed when the query
     * ends or fails, or with the heap if the reader abandons the query.
     *
     * @param session for queries on the dump that the caller reads, which may be a baseline or a
     *     view without secrets. It has none of the caller's definitions. The caller takes on the
     *     notes and doubts of its queries, and cancels them
     */
    Stream<? extends List<?>> rows(Session session, Row arguments);
  }

  /**
   * Takes the declarations of an extension. Each method throws a {@link HeapQlException} with the
   * code {@link ErrorCode#DUPLICATE_NAME} if HeapQL or another extension has the name, and with
   * {@link ErrorCode#INVALID_CALL} for a result or column of the type {@link Column.Type#PATH}.
   */
  interface Registrar {
    /**
     * Adds a function. It is not called if an argument is null, and then gives null.
     *
     * @param body reads the arguments by the names of the parameters, and gives anything that
     *     {@link Session#set} takes
     */
    void function(Signature signature, Column.Type result, Function<Row, ?> body);

    /**
     * Adds an aggregate, which has one parameter. The collector gets the arguments that are not
     * null, in the order of the rows. Its combiner is used only if the signature is parallel.
     */
    void aggregate(Signature signature, Column.Type result, Collector<Row, ?, ?> collector);

    /**
     * Adds a source of rows. It has none if an argument is null. Where objects are wanted, its rows
     * stand for their column {@code object} or {@code target}, or for their only column.
     */
    void source(Signature signature, List<Column> columns, Source source);

    /**
     * Teaches HeapQL a collection class. A class may have a layout for each of its versions: the
     * first whose fields are all in the dump is used.
     */
    void container(ContainerLayout layout);
  }
}
