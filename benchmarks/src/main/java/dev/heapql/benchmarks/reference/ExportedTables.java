package dev.heapql.benchmarks.reference;

import dev.heapql.Heap;
import dev.heapql.Row;
import java.sql.SQLException;
import java.util.List;
import org.duckdb.DuckDBAppender;

/**
 * The columns that HeapQL's own queries read, exported by plain scans. An object is its address,
 * and a class or field is its name.
 */
public final class ExportedTables {
  private ExportedTables() {}

  public static List<ReferenceTable> of(Heap heap) {
    return List.of(
        export(
            heap,
            "objects",
            "address bigint, class varchar, shallow bigint, retained bigint, dominator bigint",
            "select address, class, shallow, retained, dominator.@address from objects()"),
        export(
            heap, "strings", "address bigint, text varchar", "select address, text from strings()"),
        export(
            heap,
            "refs",
            "source bigint, field varchar, target bigint",
            "select source.@address s, field, target.@address t from references()"),
        export(
            heap,
            "deepest",
            "address bigint, depth bigint",
            "select address, depth from objects() where depth is not null order by depth desc, address desc limit 1"));
  }

  private static ReferenceTable export(Heap heap, String name, String columns, String query) {
    return new ReferenceTable(
        name,
        columns,
        table -> {
          for (Row row : heap.query(query)) {
            append(row, table);
          }
        });
  }

  private static void append(Row row, DuckDBAppender table) throws SQLException {
    table.beginRow();
    for (int column = 0; column < row.columns().size(); column++) {
      Object value = row.get(column);
      if (value == null) {
        table.appendNull();
      } else if (value instanceof Long number) {
        table.append(number.longValue());
      } else {
        table.append(value.toString());
      }
    }
    table.endRow();
  }
}
