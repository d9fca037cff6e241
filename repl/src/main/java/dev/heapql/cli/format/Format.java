package dev.heapql.cli.format;

import dev.heapql.Column;
import dev.heapql.cli.text.Screen;
import dev.heapql.cli.text.TextOutput;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The output formats. */
public enum Format {
  TABLE,
  CSV,
  TSV,
  JSON,
  JSONL,
  MARKDOWN,
  DOT,

  /** The bytes of one value. It has no rows, and so no {@link RowWriter}. */
  RAW;

  /** The name of a first column that numbers the rows. No query can give a column this name. */
  public static final String ROW_NUMBER = "#";

  /** The formats as users spell them. */
  public static List<String> names() {
    return Arrays.stream(values()).map(Format::toString).toList();
  }

  /** The format with this name or file extension, in any letter case. */
  public static Optional<Format> named(String name) {
    String wanted = name.toLowerCase(Locale.ROOT);
    return switch (wanted) {
      case "txt" -> Optional.of(TABLE);
      case "md" -> Optional.of(MARKDOWN);
      case "ndjson" -> Optional.of(JSONL);
      case "bin" -> Optional.of(RAW);
      case "gv" -> Optional.of(DOT);
      default -> Arrays.stream(values()).filter(f -> f.toString().equals(wanted)).findFirst();
    };
  }

  /** Whether rows with these columns can be written in this format. */
  public boolean accepts(List<Column> columns) {
    return this == DOT ? DotWriter.canDraw(columns) : this != RAW;
  }

  /** Whether a blank line belongs between one result and the next. */
  public boolean separatesResults() {
    return this != JSON && this != JSONL;
  }

  /** Starts a result. */
  public RowWriter open(List<Column> columns, TextOutput out, Screen screen) {
    Optional<LineFormat> lines = asLines(columns);
    if (lines.isPresent()) {
      return new LineWriter(lines.get(), out);
    }
    if (this == DOT) {
      return new DotWriter(columns, out);
    }
    if (LeakOverview.opens(columns, screen)) {
      return new LeakOverview(columns, out, screen);
    }
    return Cells.hasPath(columns)
        ? new TraceWriter(columns, out, screen)
        : new TableWriter(columns, out, screen);
  }

  /** Empty for a format in which one row depends on the others. */
  Optional<LineFormat> asLines(List<Column> columns) {
    return switch (this) {
      case CSV -> Optional.of(DelimitedEncoder.format(columns, ','));
      case TSV -> Optional.of(DelimitedEncoder.format(columns, '\t'));
      case JSON -> Optional.of(JsonEncoder.array(columns));
      case JSONL -> Optional.of(JsonEncoder.lines(columns));
      case MARKDOWN -> Optional.of(MarkdownEncoder.format(columns));
      case TABLE, DOT, RAW -> Optional.empty();
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
