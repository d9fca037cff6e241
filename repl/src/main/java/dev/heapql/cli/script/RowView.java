package dev.heapql.cli.script;

import dev.heapql.Column;
import dev.heapql.HeapObject;
import dev.heapql.Row;
import dev.heapql.cli.format.Cells;
import dev.heapql.cli.run.Failure;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A row. Beyond its columns it has {@code object}, and all the properties of that object. */
final class RowView extends View {
  final Row row;

  RowView(Bridge bridge, Row row) {
    super(bridge);
    this.row = row;
  }

  @Override
  List<String> keys() {
    return row.columns().stream().map(Column::name).toList();
  }

  @Override
  boolean has(String name) {
    return indexOf(name) >= 0
        || row.object().filter(object -> name.equals("object") || object.has(name)).isPresent();
  }

  @Override
  @Nullable Object get(String name) {
    int index = indexOf(name);
    if (index >= 0) {
      return bridge.toScript(row.get(index), row.columns().get(index).type());
    }
    ObjectView object = bridge.view(row.object().orElseThrow());
    return name.equals("object") ? object : object.get(name);
  }

  @Override
  @Nullable Object unwrap() {
    if (row.object().isEmpty() && row.columns().size() != 1) {
      throw Failure.usage("a row with the columns " + keys() + " is no single value: pick one");
    }
    return row.object().isPresent() ? row.object().get() : row.get(0);
  }

  @Override
  List<String> likelyNames() {
    List<String> fields = row.object().map(HeapObject::fieldNames).orElse(List.of());
    return Stream.concat(keys().stream(), fields.stream()).toList();
  }

  @Override
  String kind() {
    return row.object().map(object -> "a row of " + object.className()).orElse("the row");
  }

  @Override
  String describe() {
    StringJoiner text = new StringJoiner(", ", "{", "}");
    for (Column column : row.columns()) {
      text.add(column.name() + ": " + Cells.exact(row.get(column.name()), column.type()));
    }
    return text.toString();
  }

  private int indexOf(String name) {
    List<Column> columns = row.columns();
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).name().equals(name)) {
        return i;
      }
    }
    return -1;
  }
}
