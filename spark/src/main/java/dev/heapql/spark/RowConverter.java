package dev.heapql.spark;

import dev.heapql.Column;
import dev.heapql.Row;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Makes Spark's rows for one dump. A value that does not fit the schema is null, and a doubt. */
final class RowConverter {
  private static final int ABSENT = -1;

  private final TableColumns columns;
  private final StructType readSchema;
  private final List<String> readNames;

  /** What all rows of the dump have in common. */
  private final @Nullable Object[] template;

  private final List<Binding> bindings = new ArrayList<>();
  private final Map<String, TaskDoubt> doubtsByColumn = new LinkedHashMap<>();

  /** A column's place in the query's rows, and in Spark's unless it was pruned. */
  private record Binding(StructField field, Column.Type type, int source, int target) {}

  RowConverter(TableColumns columns, StructType readSchema, String dump) {
    this.columns = columns;
    this.readSchema = readSchema;
    this.readNames = List.of(readSchema.fieldNames());
    this.template = new Object[readNames.size()];
    put(template, TableColumns.DUMP, dump);
  }

  void setTaken(@Nullable Instant taken) {
    if (taken != null) {
      put(template, TableColumns.TAKEN, taken);
    }
  }

  /** Matches the schema by name with the columns that the query has on this dump. */
  void bind(List<Column> actual) {
    List<String> names = actual.stream().map(Column::name).toList();
    for (StructField field : columns.ofQuery().fields()) {
      int source = names.indexOf(field.name());
      int target = readNames.indexOf(field.name());
      if (source == ABSENT) {
        doubt(field, "is null, as the query has no such column on this dump");
        continue;
      }
      Column.Type type = actual.get(source).type();
      // A pruned column is still checked, so that the doubts do not depend on what a job selects.
      if (target != ABSENT || !alwaysFits(type, field.dataType())) {
        bindings.add(new Binding(field, type, source, target));
      }
    }
  }

  InternalRow rowOf(Row row) {
    @Nullable Object[] values = template.clone();
    for (Binding binding : bindings) {
      Object value = convert(row, binding);
      if (binding.target() != ABSENT) {
        values[binding.target()] = value;
      }
    }
    return new GenericInternalRow(values);
  }

  InternalRow rowOf(TaskDoubt doubt) {
    @Nullable Object[] values = template.clone();
    put(values, TableColumns.DOUBT_CODE, doubt.code());
    put(values, TableColumns.DOUBT, doubt.text());
    return new GenericInternalRow(values);
  }

  /** At most one for each column. Complete once the rows have been converted. */
  List<TaskDoubt> doubts() {
    return List.copyOf(doubtsByColumn.values());
  }

  private @Nullable Object convert(Row row, Binding binding) {
    Object value = SparkValues.detach(row.get(binding.source()));
    if (value == null) {
      return null;
    }
    DataType type = binding.field().dataType();
    Object converted = SparkValues.convert(inWholeBytes(value, binding), type);
    if (converted == null) {
      doubt(
          binding.field(),
          "is null where " + type.simpleString() + " cannot hold its value. Give it another type.");
    }
    return converted;
  }

  /** Sizes are bigint unless a schema says otherwise, though an average of some has a fraction. */
  private static Object inWholeBytes(Object value, Binding binding) {
    return binding.type() == Column.Type.BYTES
            && binding.field().dataType().equals(DataTypes.LongType)
            && value instanceof Double bytes
            && Double.isFinite(bytes)
        ? (Object) Math.rint(bytes)
        : value;
  }

  private static boolean alwaysFits(Column.Type type, DataType sparkType) {
    return sparkType instanceof ArrayType array
        ? type == Column.Type.LIST && array.elementType().equals(DataTypes.StringType)
        : sparkType.equals(DataTypes.StringType);
  }

  private void put(@Nullable Object[] values, String column, Object value) {
    int target = readNames.indexOf(column);
    if (target != ABSENT) {
      values[target] = SparkValues.convert(value, readSchema.fields()[target].dataType());
    }
  }

  private void doubt(StructField field, String problem) {
    doubtsByColumn.putIfAbsent(
        field.name(),
        new TaskDoubt(TaskDoubt.SCHEMA_MISMATCH, "the column '" + field.name() + "' " + problem));
  }
}
