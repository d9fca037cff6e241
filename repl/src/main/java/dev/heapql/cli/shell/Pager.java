package dev.heapql.cli.shell;

import dev.heapql.Column;
import dev.heapql.Heap;
import dev.heapql.HeapObject;
import dev.heapql.HeapPath;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.cli.format.Cells;
import dev.heapql.cli.format.Format;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.Remark;
import dev.heapql.cli.run.Runner;
import dev.heapql.cli.run.Watchdog;
import dev.heapql.cli.text.Style;
import dev.heapql.cli.text.Units;
import dev.heapql.grammar.Lexeme;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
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
  private static final int SMALLEST_PAGE = 10;
  private static final int TRACES_TO_A_PAGE = 10;

  /** Only so many rows get a number that works, since each one is a variable. */
  private static final int MOST_NUMBERED = 100_000;

  private final Runner runner;
  private final Supplier<Heap> heap;
  private int screenHeight;
  private int rowsToAPage = FIT_SCREEN;
  private long highestNumber;
  private boolean hasRowZero;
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
  }

  Pager(Runner runner, Supplier<Heap> heap) {
    this.runner = runner;
    this.heap = heap;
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
        ? Math.max(SMALLEST_PAGE, screenHeight - LINES_AROUND_A_PAGE)
        : Integer.MAX_VALUE;
  }

  void show(Result result) {
    show(
        result.columns(),
        lines(result.iterator(), row -> new Line(Cells.of(row), objectOf(row))),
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

  /** Makes {@code #0} stand for the object that a command is about. */
  void setRowZero(HeapObject object) {
    heap.get().set("#0", object);
    hasRowZero = true;
  }

  /** Refuses a number that the last numbered result does not have, though an earlier one did. */
  void checkRowNumbers(String statement) {
    for (Lexeme lexeme : Lexeme.significant(statement)) {
      if (lexeme.kind() == Lexeme.Kind.VARIABLE && lexeme.text().startsWith("#")) {
        double number = Double.parseDouble(lexeme.text().substring(1));
        if (number == 0 ? !hasRowZero : number > highestNumber) {
          throw Failure.usage(
              "there is no row " + lexeme.text(),
              highestNumber == 0
                  ? "Rows get numbers when a result has objects."
                  : "The last is #" + highestNumber + ".");
        }
      }
    }
  }

  void forget() {
    unfinished = null;
    highestNumber = 0;
    hasRowZero = false;
  }

  private void showPage(Listing listing, int mostRows) {
    unfinished = null;
    boolean traces = Cells.hasPath(listing.columns);
    int size =
        traces && rowsToAPage == FIT_SCREEN && pageSize() != Integer.MAX_VALUE
            ? TRACES_TO_A_PAGE
            : Math.min(mostRows, pageSize());
    List<Line> opening = new ArrayList<>();
    while (opening.size() < Math.min(size, MOST_NUMBERED) && listing.lines.hasNext()) {
      opening.add(listing.lines.next());
    }
    if (!listing.numbered && opening.stream().anyMatch(line -> line.object() != null)) {
      listing.numbered = true;
      clearNumbers();
    }
    Consumer<List<@Nullable Object>> sink =
        runner.printer().start(Format.TABLE, columnsOf(listing), "");
    opening.forEach(line -> print(listing, line, sink));
    for (int count = opening.size(); count < size && listing.lines.hasNext(); count++) {
      print(listing, listing.lines.next(), sink);
    }
    boolean more = listing.lines.hasNext();
    runner.printer().finish();
    listing.notes.get().stream().filter(listing.notesShown::add).forEach(runner.io()::remark);
    String count = Units.count(listing.shown, traces ? "path" : "row");
    if (more) {
      unfinished = listing;
      runner.io().tell(Style.FAINT, "", count + " so far. Enter shows more.");
    } else if (listing.shown > 1) {
      runner.io().tell(Style.FAINT, "", count);
    }
  }

  private void clearNumbers() {
    for (; highestNumber > 0; highestNumber--) {
      heap.get().set("#" + highestNumber, null);
    }
  }

  private static List<Column> columnsOf(Listing listing) {
    Column number = new Column(Format.ROW_NUMBER, Column.Type.NUMBER);
    return listing.numbered
        ? Stream.concat(Stream.of(number), listing.columns.stream()).toList()
        : listing.columns;
  }

  private void print(Listing listing, Line line, Consumer<List<@Nullable Object>> sink) {
    listing.task.throwIfStopped();
    long number = ++listing.shown;
    List<@Nullable Object> values = new ArrayList<>(line.values());
    if (listing.numbered) {
      boolean usable = number <= MOST_NUMBERED;
      values.add(0, usable && line.object() != null ? number : null);
      if (usable) {
        heap.get().set("#" + number, line.object());
        highestNumber = number;
      }
    }
    sink.accept(values);
  }

  /**
   * The row's own object, or else the last one in its cells, such as a field's value. Text and
   * numbers do not count, so that a look at {@code #3.name} leaves the numbers as they were.
   */
  static @Nullable HeapObject objectOf(Row row) {
    if (row.columns().size() > 1 && row.object().isPresent()) {
      return row.object().get();
    }
    for (int i = row.columns().size() - 1; i >= 0; i--) {
      if (row.get(i) instanceof HeapPath path) {
        return path.target();
      } else if (row.get(i) instanceof HeapObject object
          && (object.value() == null || object.isClass())) {
        return object;
      }
    }
    return null;
  }
}
