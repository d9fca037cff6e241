package dev.heapql.cli.format;

import dev.heapql.Column;
import dev.heapql.HeapObject;
import dev.heapql.NumberFormats;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.Screen;
import dev.heapql.cli.text.Style;
import dev.heapql.cli.text.TextOutput;
import dev.heapql.cli.text.Units;
import dev.heapql.cli.text.Widths;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** In a terminal, opens the traces of leaks with one line for each cause. */
public final class LeakOverview implements RowWriter {
  private static final String GAP = "  ";
  private static final String ARROW = " → ";

  private final TextOutput out;
  private final Screen screen;
  private final SameCause sameCause;
  private final RenderedRows traces;
  private final List<Cause> causes = new ArrayList<>();

  /** The leaks of one cause, which the first of them stands for. */
  private final class Cause {
    final List<@Nullable Object> first;
    long count;
    long retained;
    long retainedNative;

    Cause(List<@Nullable Object> first) {
      this.first = first;
    }

    void add(List<@Nullable Object> row) {
      count++;
      retained += sameCause.bytes(row, "retained");
      retainedNative += sameCause.bytes(row, "retained_native");
    }

    String number() {
      Object number = sameCause.cell(first, Format.ROW_NUMBER);
      return number == null ? "" : Format.ROW_NUMBER + number;
    }

    String leaked() {
      String name =
          sameCause.cell(first, "target") instanceof HeapObject target ? target.className() : "";
      String simple = Safe.line(name.substring(name.lastIndexOf('.') + 1));
      return Widths.shorten(
          (count == 1 ? "" : NumberFormats.count(count) + " × ") + simple, screen.width() / 3);
    }

    String size() {
      return Units.bytes(retained, retainedNative);
    }

    /** The last of several suspects is the nearest to the leak. */
    String suspect(int width) {
      String all = Safe.line(String.valueOf(sameCause.cell(first, "suspect")));
      int last = all.lastIndexOf(ARROW);
      boolean isCut = Widths.of(all) > width && last >= 0;
      return Widths.shorten(isCut ? all.substring(last + ARROW.length()) : all, width);
    }
  }

  LeakOverview(List<Column> columns, TextOutput out, Screen screen) {
    this.out = out;
    this.screen = screen;
    this.sameCause = new SameCause(namesOf(columns));
    this.traces = new RenderedRows(text -> new TraceWriter(columns, text, screen));
  }

  /**
   * Whether these are the usual columns of {@code leaks()}, whose rows must then come all at once.
   */
  public static boolean opens(List<Column> columns, Screen screen) {
    List<String> names = namesOf(columns);
    return screen.isTerminal()
        && new SameCause(names).rowsAreLeaks()
        && names.containsAll(TraceWriter.SHOWN_BY_TRACE);
  }

  @Override
  public void write(List<@Nullable Object> row) {
    if (!sameCause.absorbs(row)) {
      causes.add(new Cause(row));
    }
    causes.get(causes.size() - 1).add(row);
    traces.write(row);
  }

  @Override
  public void finish() {
    List<Function<Cause, String>> cells = List.of(Cause::number, Cause::leaked, Cause::size);
    int[] widths = cells.stream().mapToInt(this::widest).toArray();
    for (Cause cause : causes) {
      StringBuilder start = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        String cell = cells.get(i).apply(cause);
        start
            .append(cell)
            .append(" ".repeat(widths[i] - Widths.of(cell)))
            .append(widths[i] == 0 ? "" : GAP);
      }
      String figures = Widths.clip(start.toString(), screen.width() - 1);
      out.println(
          figures
              + screen.paint(Style.SUSPECT, cause.suspect(screen.width() - Widths.of(figures))));
    }
    if (!causes.isEmpty()) {
      out.println("");
    }
    traces.lines().forEach(out::println);
  }

  private int widest(Function<Cause, String> cell) {
    return causes.stream().map(cell).mapToInt(Widths::of).max().orElse(0);
  }

  private static List<String> namesOf(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }
}
