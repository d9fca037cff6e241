package dev.heapql.cli.shell;

import dev.heapql.HeapObject;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.cli.format.Cells;
import dev.heapql.cli.format.RenderedRows;
import dev.heapql.cli.inspect.ObjectOverview;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.Remark;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.Screen;
import dev.heapql.cli.text.Style;
import dev.heapql.cli.text.TextOutput;
import dev.heapql.cli.text.Units;
import dev.heapql.cli.text.Widths;
import java.util.ArrayList;
import java.util.List;

/** {@code :inspect}: what an object is, why it is alive, and what is in it, on one screen. */
final class Inspector {
  private static final int MARGIN = "   reachability  ".length();
  private static final int LINES_OF_TEXT = 3;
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
    String text = ObjectOverview.queryFor(argument.replaceFirst("^(\\d+)$", "#$1"));
    Result result = workspace.prepare(workspace.heap().prepare(text)).run();
    List<Row> rows = result.stream().limit(2).toList();
    HeapObject object = rows.isEmpty() ? null : ObjectOverview.subjectOf(rows.get(0)).orElse(null);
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
    ObjectOverview overview = new ObjectOverview(object, query -> workspace.query(query, object));
    int width = screen.width() - MARGIN;
    overview.text().ifPresent(this::showText);
    overview.facts().forEach((name, text) -> showFact(name, Widths.wrap(text, width)));
    overview.classesOfContent(width).forEach(this::showFact);
    overview
        .path()
        .ifPresent(
            path ->
                showPath(
                    object, rendered(path), ObjectOverview.pathQuery(object, "#0").orElseThrow()));
    println("");
    showMembers(overview);
  }

  private void showText(String text) {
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

  private void showFact(String name, List<String> lines) {
    String label = "   " + name;
    for (String line : lines) {
      out.print(screen.paint(Style.FAINT, label)).spaces(MARGIN - label.length());
      println(line);
      label = "";
    }
  }

  /** A path that would leave no room for the content loses its middle. */
  private void showPath(HeapObject object, List<String> lines, String query) {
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
    println(screen.paint(Style.FAINT, "⋮ '" + query + "' shows all"));
    lines.subList(lines.size() - (room - 1 - head), lines.size()).forEach(this::println);
  }

  private List<String> rendered(Result result) {
    RenderedRows table = RenderedRows.table(result.columns(), screen);
    result.forEach(row -> table.write(Cells.of(row)));
    workspace.runner().printer().addRemarks(result, workspace.dump().label());
    return table.lines();
  }

  private void showMembers(ObjectOverview overview) {
    workspace
        .pager()
        .showBelow(
            Math.max(FEWEST_ROWS, rowsLeft()),
            overview.memberColumns(),
            Pager.lines(
                overview.members().iterator(),
                member -> new Pager.Line(member.cells(), member.held())));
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
