package dev.heapql.cli.format;

import dev.heapql.Column;
import dev.heapql.HeapObject;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.TextOutput;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CSV as in RFC 4180, or TSV with backslash escapes. Both start with a header row. */
final class DelimitedWriter implements RowWriter {
  private static final String FORMULA_STARTS = "=+-@\t\r";

  private final List<Column> columns;
  private final TextOutput out;
  private final char separator;

  DelimitedWriter(List<Column> columns, TextOutput out, char separator) {
    this.columns = columns;
    this.out = out;
    this.separator = separator;
    write(new ArrayList<>(columns.stream().map(Column::name).toList()));
  }

  @Override
  public void write(List<@Nullable Object> row) {
    for (int i = 0; i < columns.size(); i++) {
      if (i > 0) {
        out.write(separator);
      }
      Object value = row.get(i);
      if (value != null) {
        String text = Cells.exact(value, columns.get(i).type());
        out.print(value instanceof Number ? text : escape(text, value));
      }
    }
    out.write('\n');
  }

  @Override
  public void finish() {}

  private String escape(String text, Object value) {
    String inert = looksLikeFormula(text) && !isBoxedNumber(value) ? "'" + text : text;
    return separator == '\t' ? Safe.line(inert.replace("\\", "\\\\")) : quote(inert);
  }

  private static boolean looksLikeFormula(String text) {
    // Spreadsheets that trim a cell would find a formula behind its spaces.
    int first = 0;
    while (first < text.length() && text.charAt(first) == ' ') {
      first++;
    }
    return first < text.length() && FORMULA_STARTS.indexOf(text.charAt(first)) >= 0;
  }

  private static boolean isBoxedNumber(Object value) {
    return value instanceof HeapObject object && object.value() instanceof Number;
  }

  private static String quote(String text) {
    String safe = Safe.escape(text, "\n\r\t");
    return needsQuotes(safe) ? '"' + safe.replace("\"", "\"\"") + '"' : safe;
  }

  /** Empty text is quoted to tell it from null, and ';' because some spreadsheets split there. */
  private static boolean needsQuotes(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == ',' || c == '"' || c == ';' || c < ' ') {
        return true;
      }
    }
    return text.isEmpty();
  }
}
