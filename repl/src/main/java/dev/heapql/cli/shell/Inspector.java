package dev.heapql.cli.shell;

import dev.heapql.Column;
import dev.heapql.HeapObject;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.cli.format.Cells;
import dev.heapql.cli.format.Format;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.Remark;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.Screen;
import dev.heapql.cli.text.Style;
import dev.heapql.cli.text.TextOutput;
import dev.heapql.cli.text.Widths;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** {@code :inspect}: what an object is, why it is alive, and what is in it. */
final class Inspector {
  private static final String FACTS =
      """
      select o.@shallow shallow, o.@retained retained, o.@reachability reachability,
        o.@dominator owner
      from $it o""";

  private static final Column VALUE = new Column("value", Column.Type.ANY);

  private final Workspace workspace;
  private final TextOutput out;
  private final Screen screen;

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
    workspace.pager().setRowZero(object);
    return object;
  }

  void show(HeapObject object) {
    out.println(
        screen.paint(Style.FAINT, "#0 ")
            + screen.paint(Style.STRONG, Safe.line(object.identity())));
    showFacts(object);
    showPath(object);
    showContent(object);
  }

  private void showFacts(HeapObject object) {
    if (object.value() != null && !object.isClass()) {
      showFact("value", Safe.lines(object.toString()));
    }
    for (Row row : workspace.query(FACTS, object)) {
      for (Column column : row.columns()) {
        Object value = row.get(column.name());
        if (value != null) {
          showFact(
              column.name(),
              value instanceof HeapObject owner
                  ? Safe.line(owner.identity())
                  : Cells.readable(value, column));
        }
      }
    }
  }

  private void showFact(String name, String text) {
    int margin = "   reachability  ".length();
    String label = "   " + name;
    for (String line : Widths.wrap(text, screen.width() - margin)) {
      out.print(screen.paint(Style.FAINT, label)).spaces(margin - label.length());
      out.println(line);
      label = "";
    }
  }

  private void showPath(HeapObject object) {
    String strength = String.valueOf(object.get("@reachability"));
    if (strength.equals("UNREACHABLE")) {
      return;
    }
    String through = strength.equals("STRONG") ? "" : " through " + strength;
    out.println("");
    workspace
        .runner()
        .print(
            workspace.query("select steps from paths to $it" + through, object),
            workspace.dump(),
            Format.TABLE);
  }

  /** A collection shows what it holds. {@code fields(#0)} still shows how. */
  private void showContent(HeapObject object) {
    Pager pager = workspace.pager();
    if (object.hasEntries()) {
      pager.show(
          List.of(new Column("key", Column.Type.ANY), VALUE),
          Pager.lines(
              object.entries().orElseThrow().iterator(),
              entry -> line(entry.getKey(), entry.getValue())),
          List::of);
    } else if (object.hasElements()) {
      AtomicLong index = new AtomicLong();
      pager.show(
          List.of(new Column("index", Column.Type.NUMBER), VALUE),
          Pager.lines(
              object.elements().orElseThrow().iterator(),
              element -> line(index.getAndIncrement(), element)),
          List::of);
    } else {
      pager.show(workspace.query("fields($it)", object));
    }
  }

  private static Pager.Line line(@Nullable Object key, @Nullable Object value) {
    return new Pager.Line(
        Arrays.asList(key, value), value instanceof HeapObject object ? object : null);
  }
}
