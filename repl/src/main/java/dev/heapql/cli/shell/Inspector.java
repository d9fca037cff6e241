package dev.heapql.cli.shell;

import dev.heapql.Column;
import dev.heapql.HeapObject;
import dev.heapql.NumberFormats;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.cli.format.Cells;
import dev.heapql.cli.format.RenderedRows;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.Remark;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.Screen;
import dev.heapql.cli.text.Style;
import dev.heapql.cli.text.TextOutput;
import dev.heapql.cli.text.Units;
import dev.heapql.cli.text.Widths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code :inspect}: what an object is, why it is alive, and what is in it, on one screen. */
final class Inspector {
  private static final String FACTS =
      """
      select o.@shallow shallow, o.@retained retained, %s o.@reachability reachability,
        o.@dominator owner
      from $it o""";

  private static final String CLASSES =
      """
      select it.@class name, count(*) count, retained_sum(it) bytes from %s
      where it instanceof java.lang.Object group by 1 order by 3 desc, 2 desc""";

  private static final Column VALUE = new Column("value", Column.Type.ANY);
  private static final Column SIZE = new Column("size", Column.Type.NUMBER);
  private static final Column RETAINED = new Column("retained", Column.Type.BYTES);

  private static final int MARGIN = "   reachability  ".length();
  private static final int NARROWEST_NAME = 12;
  private static final int LINES_OF_TEXT = 3;
  private static final int MOST_CLASSES = 3;
  private static final int FEWEST_LINES_OF_PATH = 5;
  private static final int FEWEST_ROWS = 4;

  private final Workspace workspace;
  private final TextOutput out;
  private final Screen screen;
  private int linesPrinted;

  Inspector(Workspace workspace) {
    this.workspace = workspace;
    this.out = workspace.io().out();
    this.screen = workspace.io().screen();
  }

  /** The one object that a command's argument stands for: {@code #3}, an address, or a query. */
  static HeapObject find(Workspace workspace, String argument) {
    String text =
        argument
            .replaceFirst("^(\\d+)$", "#$1")
            .replaceFirst("^(0[xX]\\p{XDigit}+)$", "object($1)");
    Result result = workspace.prepare(workspace.heap().prepare(text)).run();
    List<Row> rows = result.stream().limit(2).toList();
    HeapObject object =
        rows.isEmpty() ? null : rows.get(0).object().orElse(Pager.objectOf(rows.get(0)));
    if (object == null) {
      Remark.of(result).forEach(workspace.io()::remark);
      throw Failure.usage(argument + " gives no object");
    }
    if (rows.size() > 1) {
      workspace.io().note("that is several objects, and this is the first");
    }
    workspace.pager().numbers().setRowZero(object);
    return object;
  }

  void show(HeapObject object) {
    println(
        screen.paint(Style.FAINT, "#0 ")
            + screen.paint(Style.STRONG, Safe.line(object.identity())));
    showText(object);
    showFacts(object);
    showClassesOfContent(object);
    showPath(object);
    println("");
    showContent(object);
  }

  private void showText(HeapObject object) {
    String text = object.toString();
    if (object.isClass() || text.equals(object.identity())) {
      return;
    }
    // Only a screenful is wrapped, as a String may have millions of characters.
    long room = isPaged() ? (long) LINES_OF_TEXT * screen.width() : text.length();
    String start = text.substring(0, (int) Math.min(text.length(), room));
    List<String> lines = Widths.wrap(Safe.lines(start), screen.width() - MARGIN);
    if (isPaged() && (lines.size() > LINES_OF_TEXT || start.length() < text.length())) {
      lines = new ArrayList<>(lines.subList(0, Math.min(lines.size(), LINES_OF_TEXT)));
      lines.add("… " + Units.count(text.length(), "character") + "; 'select #0' shows all");
    }
    showFact("value", lines);
  }

  private void showFacts(HeapObject object) {
    for (Row row :
        workspace.query(
            FACTS.formatted(
                workspace.hasNativeBytes() ? "nullif(o.@retained_native, 0) native," : ""),
            object)) {
      for (Column column : row.columns()) {
        Object value = row.get(column.name());
        if (value != null) {
          String text =
              value instanceof HeapObject owner
                  ? Safe.line(owner.identity())
                  : Cells.readable(value, column);
          showFact(column.name(), Widths.wrap(text, screen.width() - MARGIN));
        }
      }
    }
  }

  /** A page shows only the first few of a collection, so this says what all of it is. */
  private void showClassesOfContent(HeapObject object) {
    if (object.hasEntries()) {
      showClasses("keys", "(select e.key it from entries($it) e)", object);
      showClasses("values", "(select e.value it from entries($it) e)", object);
    } else if (object.hasElements() && !object.className().matches("[a-z]+\\[]")) {
      showClasses("elements", "(select e it from elements($it) e)", object);
    }
  }

  private void showClasses(String label, String rows, HeapObject object) {
    List<Row> classes = workspace.query(CLASSES.formatted(rows), object).toList();
    int shown = classes.size() > MOST_CLASSES ? MOST_CLASSES - 1 : classes.size();
    List<String> lines = new ArrayList<>();
    for (Row row : classes.subList(0, shown)) {
      lines.add(groupLine(List.of(row), Safe.line(String.valueOf(row.get("name")))));
    }
    if (shown < classes.size()) {
      List<Row> rest = classes.subList(shown, classes.size());
      lines.add(groupLine(rest, NumberFormats.count(rest.size()) + " other classes"));
    }
    showFact(label, lines);
  }

  private String groupLine(List<Row> classes, String name) {
    long count = classes.stream().mapToLong(row -> row.getLong("count")).sum();
    long bytes = classes.stream().mapToLong(row -> row.getLong("bytes")).sum();
    String start = NumberFormats.count(count) + " × ";
    String end = ", " + NumberFormats.bytes((double) bytes);
    int room = screen.width() - MARGIN - start.length() - end.length();
    return start + Widths.shorten(name, Math.max(NARROWEST_NAME, room)) + end;
  }

  private void showFact(String name, List<String> lines) {
    String label = "   " + name;
    for (String line : lines) {
      out.print(screen.paint(Style.FAINT, label)).spaces(MARGIN - label.length());
      println(line);
      label = "";
    }
  }

  /** A path that would leave no room for the content loses its middle. */
  private void showPath(HeapObject object) {
    String strength = String.valueOf(object.get("@reachability"));
    if (strength.equals("UNREACHABLE")) {
      return;
    }
    String query = "paths to %s" + (strength.equals("STRONG") ? "" : " through " + strength);
    List<String> lines =
        rendered(workspace.query("select steps from " + query.formatted("$it"), object));
    boolean isCollection = object.hasEntries() || object.hasElements();
    int rows = isCollection ? FEWEST_ROWS : object.fieldNames().size();
    int room = isPaged() ? Math.max(FEWEST_LINES_OF_PATH, rowsLeft() - rows - 2) : lines.size();
    println("");
    if (lines.size() <= room) {
      lines.forEach(this::println);
      return;
    }
    int head = (room - 1) / 2;
    lines.subList(0, head).forEach(this::println);
    println(screen.paint(Style.FAINT, "⋮ '" + query.formatted("#0") + "' shows all"));
    lines.subList(lines.size() - (room - 1 - head), lines.size()).forEach(this::println);
  }

  private List<String> rendered(Result result) {
    RenderedRows table = RenderedRows.table(result.columns(), screen);
    result.forEach(row -> table.write(Cells.of(row)));
    workspace.runner().printer().addRemarks(result, workspace.dump().label());
    return table.lines();
  }

  /** A collection shows what it holds. {@code fields(#0)} still shows how. */
  private void showContent(HeapObject object) {
    if (object.hasEntries()) {
      showRows(
          new Column("key", Column.Type.ANY),
          object.entries().orElseThrow().iterator(),
          entry -> line(entry.getKey(), entry.getValue()));
    } else if (object.hasElements()) {
      AtomicLong index = new AtomicLong();
      showRows(
          new Column("index", Column.Type.NUMBER),
          object.elements().orElseThrow().iterator(),
          element -> line(index.getAndIncrement(), element));
    } else {
      // It is the user's session that knows the user's rules.
      showRows(
          new Column("name", Column.Type.TEXT),
          object.fieldNames().iterator(),
          name -> line(name, object.get(name)));
    }
  }

  private <T extends @Nullable Object> void showRows(
      Column first, Iterator<T> items, Function<T, Pager.Line> toLine) {
    workspace
        .pager()
        .showBelow(
            Math.max(FEWEST_ROWS, rowsLeft()),
            List.of(first, VALUE, SIZE, RETAINED),
            Pager.lines(items, toLine));
  }

  private static Pager.Line line(@Nullable Object key, @Nullable Object value) {
    HeapObject object = value instanceof HeapObject held ? held : null;
    Long retained = object == null ? null : object.retainedSize();
    boolean isCollection = object != null && (object.hasEntries() || object.hasElements());
    Object size = object != null && isCollection ? object.get("@size") : null;
    return new Pager.Line(Arrays.asList(key, value, size, retained), object);
  }

  private boolean isPaged() {
    return screen.isTerminal() && workspace.pager().pageSize() != Integer.MAX_VALUE;
  }

  private int rowsLeft() {
    return isPaged() ? workspace.pager().pageSize() - linesPrinted : workspace.pager().pageSize();
  }

  private void println(String line) {
    out.println(line);
    linesPrinted++;
  }
}
