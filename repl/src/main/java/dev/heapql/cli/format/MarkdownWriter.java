package dev.heapql.cli.format;

import dev.heapql.Column;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.TextOutput;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table in GitHub's Markdown, in which no cell can become a link, an image or HTML. */
final class MarkdownWriter implements RowWriter {
  private static final String MARKUP = "\\|<&[*`~";

  private final List<Column> columns;
  private final TextOutput out;

  MarkdownWriter(List<Column> columns, TextOutput out) {
    this.columns = columns;
    this.out = out;
    write(new ArrayList<>(columns.stream().map(Column::name).toList()));
    columns.forEach(column -> out.print(Cells.isQuantity(column) ? "| ---: " : "| --- "));
    out.println("|");
  }

  @Override
  public void write(List<@Nullable Object> row) {
    for (int i = 0; i < columns.size(); i++) {
      Object value = row.get(i);
      String text = value == null ? "" : escape(Cells.exact(value, columns.get(i).type()));
      out.print("| ").print(text).write(' ');
    }
    out.println("|");
  }

  @Override
  public void finish() {}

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
