package dev.heapql.cli.format;

import dev.heapql.Column;
import dev.heapql.HeapObject;
import dev.heapql.cli.text.PlainCharacters;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.TextOutput;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** CSV as in RFC 4180, or TSV with backslash escapes. Both start with a header row. */
final class DelimitedEncoder implements CellEncoder {
  private static final String FORMULA_STARTS = "=+-@\t\r";
  private static final PlainCharacters PLAIN_IN_CSV = PlainCharacters.except(",\";");
  private static final PlainCharacters PLAIN_IN_TSV = PlainCharacters.except("\\");

  private final TextOutput out;
  private final char separator;
  private final PlainCharacters plain;

  private DelimitedEncoder(TextOutput out, char separator) {
    this.out = out;
    this.separator = separator;
    this.plain = separator == '\t' ? PLAIN_IN_TSV : PLAIN_IN_CSV;
  }

  static LineFormat format(List<Column> columns, char separator) {
    String between = String.valueOf(separator);
    StringJoiner header = new StringJoiner(between, "", "\n");
    columns.forEach(column -> header.add(escape(column.name(), column.name(), separator)));
    return new LineFormat(
        columns,
        LineFormat.Framing.header(header.toString()),
        LineFormat.punctuation(columns.size(), "", between, "\n"),
        out -> new DelimitedEncoder(out, separator));
  }

  @Override
  public void writeLong(long number, Column.Type type) {
    Cells.writeExact(number, type, out);
  }

  @Override
  public void writeValue(@Nullable Object value, Column.Type type) {
    if (value == null) {
      return;
    }
    String text = Cells.exact(value, type);
    if (value instanceof Number) {
      out.print(text);
    } else if (text.isEmpty() || looksLikeFormula(text) || !out.printIfPlain(text, plain)) {
      out.print(escape(text, value, separator));
    }
  }

  private static String escape(String text, Object value, char separator) {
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
    // A rule may give a number any text.
    return value instanceof HeapObject object
        && object.value() instanceof Number number
        && number.toString().equals(object.toString());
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
