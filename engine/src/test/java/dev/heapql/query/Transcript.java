package dev.heapql.query;

import dev.heapql.Column;
import dev.heapql.HeapPath;
import dev.heapql.HeapQlException;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A result as plain lines, which is how tests state what they expect. */
public final class Transcript {
  private Transcript() {}

  /** The header, the rows and the notes of the last statement, or the error. */
  public static String of(Session session, String statements) {
    try {
      return String.join("\n", lines(session.query(statements)));
    } catch (HeapQlException e) {
      return e.render();
    }
  }

  public static List<String> rows(Result result) {
    return result.stream().map(Transcript::line).toList();
  }

  private static List<String> lines(Result result) {
    List<String> lines = new ArrayList<>();
    if (!result.message().isEmpty()) {
      boolean passed = result.kind() == Result.Kind.ASSERTION_PASSED;
      lines.add((passed ? "passed: " : "failed: ") + result.message());
    }
    if (!result.columns().isEmpty()) {
      lines.add(result.columns().stream().map(Column::name).collect(Collectors.joining(" | ")));
    }
    lines.addAll(rows(result));
    List<String> doubts = result.doubts().stream().map(Result.Doubt::toString).toList();
    result
        .notes()
        .forEach(note -> lines.add((doubts.contains(note) ? "doubt: " : "note: ") + note));
    return lines;
  }

  private static String line(Row row) {
    return IntStream.range(0, row.columns().size())
        .mapToObj(column -> cell(row.get(column), row.columns().get(column).type()))
        .collect(Collectors.joining(" | "));
  }

  /** Addresses are left out, so that a fixture can grow without changing every result. */
  private static String cell(Object value, Column.Type type) {
    if (value instanceof HeapPath path) {
      return path.steps().stream()
          .skip(1)
          .map(HeapPath.Step::foldedReference)
          .reduce(path.origin(), (before, step) -> before + " → " + step);
    }
    if (type == Column.Type.ADDRESS && value != null) {
      return "0x…";
    }
    return String.valueOf(value).replaceAll("@0x\\p{XDigit}+", "@");
  }
}
