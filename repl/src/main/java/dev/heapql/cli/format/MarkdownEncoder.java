package dev.heapql.cli.format;

import dev.heapql.Column;
import dev.heapql.cli.text.PlainCharacters;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.TextOutput;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table in GitHub's Markdown, in which no cell can become a link, an image or HTML. */
final class MarkdownEncoder implements CellEncoder {
  private static final String MARKUP = "\\|<&[*`~";
  private static final PlainCharacters PLAIN = PlainCharacters.except(MARKUP + "_");

  private final TextOutput out;

  private MarkdownEncoder(TextOutput out) {
    this.out = out;
  }

  static LineFormat format(List<Column> columns) {
    StringBuilder header = new StringBuilder();
    columns.forEach(column -> header.append("| ").append(escape(column.name())).append(' '));
    header.append("|\n");
    columns.forEach(column -> header.append(Cells.isQuantity(column) ? "| ---: " : "| --- "));
    header.append("|\n");
    return new LineFormat(
        columns,
        LineFormat.Framing.header(header.toString()),
        LineFormat.punctuation(columns.size(), "| ", " | ", columns.isEmpty() ? "|\n" : " |\n"),
        MarkdownEncoder::new);
  }

  @Override
  public void writeLong(long number, Column.Type type) {
    Cells.writeExact(number, type, out);
  }

  @Override
  public void writeValue(@Nullable Object value, Column.Type type) {
    String text = value == null ? "" : Cells.exact(value, type);
    if (!out.printIfPlain(text, PLAIN)) {
      out.print(escape(text));
    }
  }

  private static String escape(String text) {
    StringBuilder escaped = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      // An underscore after a letter cannot open emphasis, so JNI_GLOBAL stays as it is.
      boolean opensEmphasis =
          c == '_' && (i == 0 || !Character.isLetterOrDigit(text.charAt(i - 1)));
      if (opensEmphasis || MARKUP.indexOf(c) >= 0) {
        escaped.append('\\');
      }
      escaped.append(c);
    }
    return Safe.lines(escaped.toString()).replace("\n", "<br>");
  }
}
