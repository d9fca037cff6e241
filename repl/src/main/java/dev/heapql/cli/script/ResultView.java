package dev.heapql.cli.script;

import dev.heapql.Column;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.Remark;
import dev.heapql.cli.run.Runner;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.graalvm.polyglot.proxy.ProxyIterable;
import org.jspecify.annotations.Nullable;

/** What {@code heap.query} returns: rows that are computed as they are read, as often as wanted. */
final class ResultView extends View implements ProxyIterable {
  private static final List<String> PROPERTIES = List.of("columns", "notes", "doubts", "passed");
  private static final Set<String> ITERATOR_METHODS =
      Set.of(
          "map", "flatMap", "filter", "take", "drop", "forEach", "reduce", "some", "every", "find",
          "toArray");

  private final Supplier<Result> result;
  private final UnhandledFailures unchecked;
  private final Consumer<Result> showNotes;

  ResultView(
      Bridge bridge,
      Supplier<Result> result,
      UnhandledFailures unchecked,
      Consumer<Result> showNotes) {
    super(bridge);
    this.result = result;
    this.unchecked = unchecked;
    this.showNotes = showNotes;
  }

  Result result() {
    return result.get();
  }

  @Override
  public Object getIterator() {
    return bridge.iterator(bridge.guard(this::rows), row -> new RowView(bridge, row));
  }

  /** Notes are shown at both ends, because a script may stop early, and some come only last. */
  private Iterator<Row> rows() {
    Result current = result();
    Iterator<Row> rows = current.iterator();
    showNotes.accept(current);
    unchecked.startReading(current);
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        boolean more = rows.hasNext();
        if (!more) {
          showNotes.accept(current);
          unchecked.finishReading(current);
        }
        return more;
      }

      @Override
      public Row next() {
        return rows.next();
      }
    };
  }

  @Override
  List<String> keys() {
    return PROPERTIES;
  }

  @Override
  boolean has(String name) {
    return name.equals("first")
        || name.equals("toJSON")
        || PROPERTIES.contains(name)
        || ITERATOR_METHODS.contains(name);
  }

  @Override
  Object get(String name) {
    return switch (name) {
      case "columns" -> bridge.array(columnNames());
      case "notes" -> bridge.array(Remark.of(result()).stream().map(Remark::text).toList());
      case "doubts" -> bridge.array(unchecked.acknowledge(result().doubts()));
      case "passed" -> !Runner.isUnmetAssertion(result());
      case "first" -> bridge.function(none -> first());
      case "toJSON" -> bridge.function(none -> bridge.helper("array", this));
      default -> bridge.helper("lazily", this, name);
    };
  }

  private @Nullable RowView first() {
    Iterator<Row> rows = rows();
    return rows.hasNext() ? new RowView(bridge, rows.next()) : null;
  }

  private List<String> columnNames() {
    return result().columns().stream().map(Column::name).toList();
  }

  @Override
  Object unwrap() {
    List<@Nullable Object> values = new ArrayList<>();
    rows().forEachRemaining(row -> values.add(new RowView(bridge, row).unwrap()));
    return values;
  }

  @Override
  Failure missing(String name) {
    return name.equals("length") || name.equals("size")
        ? Failure.usage(
            "a result has no " + name + ", as its rows are computed when they are read",
            "Use toArray().length, or count(*) in the query.")
        : super.missing(name);
  }

  @Override
  String kind() {
    return "a result";
  }

  @Override
  String describe() {
    return "rows of " + String.join(", ", columnNames());
  }
}
