package dev.heapql.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.heapql.Heap;
import dev.heapql.HeapObject;
import dev.heapql.HeapPath;
import dev.heapql.HeapQlException;
import dev.heapql.Query;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.cli.format.Cells;
import dev.heapql.cli.format.Format;
import dev.heapql.cli.format.RowWriter;
import dev.heapql.cli.text.Screen;
import dev.heapql.cli.text.TextOutput;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a test report may quote of a statement that failed.
 *
 * <p>The whole dump decides the statement, but its rows and its error may quote the heap. So it is
 * run again on the view without secrets, and what that gives is quoted if the two agree.
 */
final class Evidence {
  private static final int ROWS_KEPT = 20;
  private static final String HOW_TO_SEE = "The log has it all; --report-strings puts it here too.";

  private final UnaryOperator<Query> bind;

  /** A view has no variables until it has run the {@code let} statements for itself. */
  private final DefinitionLog definitions;

  /** The function gives a query the user's parameters and a way to be stopped. */
  Evidence(UnaryOperator<Query> bind, DefinitionLog definitions) {
    this.definitions = definitions;
    this.bind = bind;
  }

  /** The first rows of a result as a table, with all that they quote. */
  static String firstRows(Result result) {
    return table(result, first(result));
  }

  /** The first rows behind a failed assertion, or else only the objects that they are about. */
  String rowsWithoutSecrets(Query assertion, Result failed, Dump dump) {
    List<Row> rows = first(failed);
    try (Heap view = dump.heap().withoutSecrets()) {
      Result again = runOn(view, assertion, dump);
      List<Row> safe = first(again);
      if (again.kind() == failed.kind() && agree(rows, safe)) {
        return table(again, safe)
            + "Text and numbers from the heap are hidden. "
            + HOW_TO_SEE
            + "\n";
      }
    } catch (HeapQlException undecidedOrWrong) {
      // It rests on what the view hides.
    }
    String objects =
        rows.stream()
            .flatMap(row -> row.object().stream())
            .map(object -> object.identity() + "\n")
            .collect(joining());
    return objects + "The rows rest on the heap's contents, which are hidden. " + HOW_TO_SEE + "\n";
  }

  /** Whether the view gives the same error, which therefore quotes nothing that it hides. */
  boolean isFreeOfSecrets(Query statement, Dump dump, HeapQlException error) {
    try (Heap view = dump.heap().withoutSecrets()) {
      Result again = runOn(view, statement, dump);
      again.forEach(row -> {});
      return false;
    } catch (HeapQlException again) {
      return String.valueOf(again.getMessage()).equals(error.getMessage())
          && again.hint().equals(error.hint());
    }
  }

  /** Stands in for a failure whose message may quote the heap. */
  static Failure withheld(Failure failure, String subject) {
    String message = subject + " ended in an error that may quote the heap\n" + HOW_TO_SEE;
    return new Failure(failure.exitCode(), message, null);
  }

  private Result runOn(Heap view, Query statement, Dump dump) {
    for (String let : definitions.lets(dump)) {
      try {
        bind.apply(view.prepare(let)).run();
      } catch (HeapQlException needsSecrets) {
        // The statement may not use it.
      }
    }
    return bind.apply(view.prepare(statement.text())).run();
  }

  private static List<Row> first(Result result) {
    return result.columns().isEmpty() ? List.of() : result.stream().limit(ROWS_KEPT).toList();
  }

  private static boolean agree(List<Row> rows, List<Row> safe) {
    return rows.size() == safe.size()
        && IntStream.range(0, rows.size()).allMatch(i -> agree(rows.get(i), safe.get(i)));
  }

  private static boolean agree(Row row, Row safe) {
    return row.columns().size() == safe.columns().size()
        && agree(row.object().orElse(null), safe.object().orElse(null))
        && IntStream.range(0, row.columns().size()).allMatch(i -> agree(row.get(i), safe.get(i)));
  }

  /** Null is what the view has hidden, and it words text in its own way. */
  private static boolean agree(@Nullable Object value, @Nullable Object safe) {
    if (value instanceof HeapObject one && safe instanceof HeapObject other) {
      return one.address() == other.address();
    }
    if (value instanceof HeapPath one && safe instanceof HeapPath other) {
      return agree(one.target(), other.target());
    }
    return !(safe instanceof Number || safe instanceof Boolean) || safe.equals(value);
  }

  private static String table(Result result, List<Row> rows) {
    if (result.columns().isEmpty()) {
      return "";
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    TextOutput out = new TextOutput(bytes);
    RowWriter table = Format.TABLE.open(result.columns(), out, Screen.NONE);
    rows.forEach(row -> table.write(Cells.of(row)));
    table.finish();
    out.flush();
    return bytes.toString(UTF_8);
  }
}
