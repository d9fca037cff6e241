package dev.heapql.cli.script;

import dev.heapql.Column;
import dev.heapql.HeapPath;
import dev.heapql.cli.run.Dump;
import dev.heapql.cli.run.Runner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.jspecify.annotations.Nullable;

/** Prints whatever a script gives to {@code table}, in the format that the user chose. */
final class TablePrinter {
  private final Runner runner;
  private final Dump dump;
  private final Bridge bridge;

  TablePrinter(Runner runner, Dump dump, Bridge bridge) {
    this.runner = runner;
    this.dump = dump;
    this.bridge = bridge;
  }

  void print(Value rows) {
    if (rows.isProxyObject() && rows.asProxyObject() instanceof ResultView view) {
      runner.print(view.result(), dump);
    } else if (rows.hasIterator() && !rows.isString()) {
      printEach(rows);
    } else {
      printEach(bridge.helper("array", ProxyArray.fromArray(rows)));
    }
    // The same table from the next dump may yet continue this one.
    if (!dump.isOneOfMany()) {
      runner.printer().finish();
    }
  }

  private void printEach(Value rows) {
    Map<String, Column> columns = new LinkedHashMap<>();
    if (rows.hasArrayElements()) {
      // An array is in memory anyway, so it can be searched for keys that its first row lacks.
      Bridge.forEach(
          rows, row -> cells(row).keySet().forEach(c -> columns.putIfAbsent(c.name(), c)));
    }
    Consumer<List<@Nullable Object>> sink = null;
    for (Value iterator = rows.getIterator(); iterator.hasIteratorNextElement(); ) {
      Map<String, @Nullable Object> row = new HashMap<>();
      for (Map.Entry<Column, @Nullable Object> cell :
          cells(iterator.getIteratorNextElement()).entrySet()) {
        row.put(cell.getKey().name(), cell.getValue());
        if (sink == null) {
          columns.putIfAbsent(cell.getKey().name(), cell.getKey());
        }
      }
      if (sink == null) {
        sink =
            runner
                .printer()
                .start(runner.settings().format, List.copyOf(columns.values()), dump.label());
      }
      List<@Nullable Object> values = new ArrayList<>();
      columns.keySet().forEach(name -> values.add(row.get(name)));
      sink.accept(values);
    }
  }

  /** A row of a query keeps its columns, an object gives its keys, and an array its positions. */
  private Map<Column, @Nullable Object> cells(Value row) {
    Map<Column, @Nullable Object> cells = new LinkedHashMap<>();
    if (row.isProxyObject() && row.asProxyObject() instanceof RowView view) {
      view.row.columns().forEach(column -> cells.put(column, view.row.get(column.name())));
    } else if (row.isProxyObject() && row.asProxyObject() instanceof View) {
      put(cells, "value", row);
    } else if (row.hasArrayElements()) {
      for (int i = 0; i < row.getArraySize(); i++) {
        put(cells, Integer.toString(i), row.getArrayElement(i));
      }
    } else if (row.hasMembers() && !row.isString()) {
      row.getMemberKeys().forEach(key -> put(cells, key, row.getMember(key)));
    } else {
      put(cells, "value", row);
    }
    return cells;
  }

  private void put(Map<Column, @Nullable Object> cells, String name, Value cell) {
    Object value =
        Bridge.isQueryValue(cell)
            ? Bridge.fromScript(cell)
            : bridge.helper("describe", cell).asString();
    Column.Type type = Column.Type.ANY;
    if (value instanceof Number) {
      type = Column.Type.NUMBER;
    } else if (value instanceof HeapPath) {
      type = Column.Type.PATH;
    }
    cells.put(new Column(name, type), value);
  }
}
