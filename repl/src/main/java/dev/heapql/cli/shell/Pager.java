package dev.heapql.cli.shell;

import dev.heapql.Column;
import dev.heapql.Heap;
import dev.heapql.HeapObject;
import dev.heapql.Result;
import dev.heapql.cli.format.Cells;
import dev.heapql.cli.format.Format;
import dev.heapql.cli.format.LeakOverview;
import dev.heapql.cli.format.RenderedRows;
import dev.heapql.cli.run.Remark;
import dev.heapql.cli.run.Runner;
import dev.heapql.cli.run.Watchdog;
import dev.heapql.cli.text.Style;
import dev.heapql.cli.text.Units;
import dev.heapql.cli.text.Widths;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shows rows a screenful at a time, and numbers those that have an object. It is not a mode: after
 * each page the prompt is back, so a row on that page can be used at once, or the next page shown.
 */
final class Pager {
  /** Means as many rows as the screen holds. */
  static final int FIT_SCREEN = 0;

  private static final int LINES_AROUND_A_PAGE = 6;
  private static final int LINES_OF_HEADER = 2;
  private static final int FEWEST_LINES = 3;

  private final Runner runner;
  private final NumberedRows numbers;
  private int screenHeight;
  private int rowsToAPage = FIT_SCREEN;
  private @Nullable Listing unfinished;

  /** A row to show, with the object that its number will stand for. */
  record Line(List<@Nullable Object> values, @Nullable HeapObject object) {}

  /** Rows that are being shown. */
  private static final class Listing {
    final List<Column> columns;
    final Iterator<Line> lines;
    final Supplier<List<Remark>> notes;
    final Watchdog.Task task;
    final Set<Remark> notesShown = new HashSet<>();

    /** Rows that have been read, and did not fit yet. */
    final Queue<Line> ahead = new ArrayDeque<>();

    /** Lines of the rows that count as shown, which did not fit yet. */
    List<String> text = List.of();

    long shown;
    boolean numbered;

    Listing(
        List<Column> columns,
        Iterator<Line> lines,
        Supplier<List<Remark>> notes,
        Watchdog.Task task) {
      this.columns = columns;
      this.lines = lines;
      this.notes = notes;
      this.task = task;
    }

    boolean hasMoreRows() {
      return !ahead.isEmpty() || lines.hasNext();
    }
  }

  Pager(Runner runner, Supplier<Heap> heap) {
    this.runner = runner;
    this.numbers = new NumberedRows(heap);
  }

  void setScreenHeight(int lines) {
    screenHeight = lines;
  }

  int rowsToAPage() {
    return rowsToAPage;
  }

  void setRowsToAPage(int rows) {
    rowsToAPage = rows;
  }

  /** How many rows of a table the next page would hold. */
  int pageSize() {
    if (rowsToAPage != FIT_SCREEN) {
      return rowsToAPage;
    }
    boolean hasScreen = runner.io().terminals().out() && screenHeight > 0;
    return hasScreen
        ? Math.max(FEWEST_LINES, screenHeight - LINES_AROUND_A_PAGE)
        : Integer.MAX_VALUE;
  }

  void show(Result result) {
    show(
        result.columns(),
        lines(result.iterator(), row -> new Line(Cells.of(row), Cells.objectOf(row))),
        () -> Remark.of(result));
  }

  /** Shows the first page, as part of the current task. */
  void show(List<Column> columns, Iterator<Line> lines, Supplier<List<Remark>> notes) {
    showPage(new Listing(columns, lines, notes, runner.watchdog().current()), Integer.MAX_VALUE);
  }

  /** The same under other output, which has left room for only so many rows. */
  void showBelow(int rows, List<Column> columns, Iterator<Line> lines) {
    showPage(new Listing(columns, lines, List::of, runner.watchdog().current()), rows);
  }

  /** Shows lines that are no rows, such as help. */
  void showText(List<String> text) {
    if (!fitsScreen()) {
      runner.printer().lines(text);
      runner.printer().finish();
      return;
    }
    Listing listing =
        new Listing(List.of(), Collections.emptyIterator(), List::of, runner.watchdog().current());
    listing.text = text;
    showPage(listing, Integer.MAX_VALUE);
  }

  static <T extends @Nullable Object> Iterator<Line> lines(
      Iterator<T> source, Function<T, Line> toLine) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return source.hasNext();
      }

      @Override
      public Line next() {
        return toLine.apply(source.next());
      }
    };
  }

  /** Shows the next page, and tells whether there was one. */
  boolean showMoreIfAny() {
    Listing listing = unfinished;
    if (listing != null) {
      runner.timed(
          () -> runner.watchdog().resume(listing.task, () -> showPage(listing, Integer.MAX_VALUE)));
    }
    return listing != null;
  }

  NumberedRows numbers() {
    return numbers;
  }

  void forget() {
    unfinished = null;
    numbers.forget();
  }

  private void showPage(Listing listing, int mostRows) {
    unfinished = null;
    int rows = Math.min(mostRows, pageSize());
    if (fitsScreen()) {
      fillScreen(listing, rows);
    } else {
      stream(listing, rows);
    }
    runner.printer().finish();

    boolean more = listing.hasMoreRows() || !listing.text.isEmpty();
    newRemarks(listing).stream().filter(listing.notesShown::add).forEach(runner.io()::remark);
    String count = Units.count(listing.shown, Cells.hasPath(listing.columns) ? "path" : "row");
    if (more) {
      unfinished = listing;
      String sofar = listing.shown == 0 ? "" : count + (listing.hasMoreRows() ? " so far. " : ". ");
      runner.io().tell(Style.FAINT, "", sofar + "Enter shows more.");
    } else if (listing.shown > 1) {
      runner.io().tell(Style.FAINT, "", count);
    }
  }

  private boolean fitsScreen() {
    return rowsToAPage == FIT_SCREEN && pageSize() != Integer.MAX_VALUE;
  }

  /** Prints so many rows, however tall they are. */
  private void stream(Listing listing, int rows) {
    readAhead(listing, Math.min(rows, NumberedRows.MOST));
    Consumer<List<@Nullable Object>> sink =
        runner.printer().start(Format.TABLE, columnsOf(listing), "");
    for (int count = 0; count < rows && listing.hasMoreRows(); count++) {
      sink.accept(take(listing));
    }
  }

  /**
   * Prints the rows that fit. What is taller than the screen by itself goes on in the next page.
   */
  private void fillScreen(Listing listing, int rows) {
    boolean isRendered = !listing.text.isEmpty();
    if (!isRendered) {
      readAhead(listing, rows);
    }
    int height = Math.max(FEWEST_LINES, rows + LINES_OF_HEADER - heightOfRemarks(listing));
    if (!isRendered) {
      boolean comeTogether = LeakOverview.opens(listing.columns, runner.io().screen());
      int count = comeTogether ? Integer.MAX_VALUE : mostThatFit(listing, height);
      RenderedRows page = RenderedRows.table(columnsOf(listing), runner.io().screen());
      for (int taken = 0; taken < count && listing.hasMoreRows(); taken++) {
        page.write(take(listing));
      }
      listing.text = page.lines();
      height = Math.max(FEWEST_LINES, rows + LINES_OF_HEADER - heightOfRemarks(listing));
    }

    int end = endOfPage(listing.text, height);
    runner.printer().lines(listing.text.subList(0, end));
    boolean endsAtGap = end < listing.text.size() && listing.text.get(end).isEmpty();
    listing.text = listing.text.subList(endsAtGap ? end + 1 : end, listing.text.size());
  }

  /** A page ends between two traces or records, if it can. */
  private static int endOfPage(List<String> text, int height) {
    if (text.size() <= height) {
      return text.size();
    }
    int gap = text.subList(0, height + 1).lastIndexOf("");
    return gap > 0 ? gap : height;
  }

  /** Of the rows that have been read ahead, and at least one. */
  private int mostThatFit(Listing listing, int height) {
    int count = listing.ahead.size();
    while (count > 1 && heightOf(listing, count) > height) {
      count--;
    }
    return Math.max(1, count);
  }

  private int heightOf(Listing listing, int rows) {
    RenderedRows page = RenderedRows.table(columnsOf(listing), runner.io().screen());
    long number = listing.shown;
    for (Line line : listing.ahead.stream().limit(rows).toList()) {
      page.write(cellsOf(listing, line, ++number));
    }
    return page.lines().size();
  }

  private int heightOfRemarks(Listing listing) {
    int width = runner.io().terminalScreen().width();
    return newRemarks(listing).stream()
        .mapToInt(remark -> Widths.wrap(remark.text(), width - remark.label().length()).size())
        .sum();
  }

  private static List<Remark> newRemarks(Listing listing) {
    return listing.notes.get().stream()
        .filter(remark -> !listing.notesShown.contains(remark))
        .toList();
  }

  /** Rows get numbers from the first page on which one has an object. */
  private void readAhead(Listing listing, int rows) {
    while (listing.ahead.size() < rows && listing.lines.hasNext()) {
      listing.ahead.add(listing.lines.next());
    }
    if (!listing.numbered && listing.ahead.stream().anyMatch(line -> line.object() != null)) {
      listing.numbered = true;
      numbers.clear();
    }
  }

  private List<@Nullable Object> take(Listing listing) {
    listing.task.throwIfStopped();
    Line line = listing.ahead.isEmpty() ? listing.lines.next() : listing.ahead.remove();
    long number = ++listing.shown;
    if (listing.numbered) {
      numbers.set(number, line.object());
    }
    return cellsOf(listing, line, number);
  }

  private static List<Column> columnsOf(Listing listing) {
    Column number = new Column(Format.ROW_NUMBER, Column.Type.NUMBER);
    return listing.numbered
        ? Stream.concat(Stream.of(number), listing.columns.stream()).toList()
        : listing.columns;
  }

  private static List<@Nullable Object> cellsOf(Listing listing, Line line, long number) {
    List<@Nullable Object> values = new ArrayList<>(line.values());
    if (listing.numbered) {
      values.add(0, number <= NumberedRows.MOST && line.object() != null ? number : null);
    }
    return values;
  }
}
