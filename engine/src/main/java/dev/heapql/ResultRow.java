package dev.heapql;

import dev.heapql.model.objects.HeapObjects;
import dev.heapql.query.types.Values;
import dev.heapql.work.Job;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The engine's values of one row, which become the API's as they are asked for. */
final class ResultRow implements Row {
  private final List<Column> columns;

  /** One more than there are columns: the last is what the row stands for. */
  private final @Nullable Object[] values;

  private final OpenSession session;
  private final Job job;

  ResultRow(List<Column> columns, @Nullable Object[] values, OpenSession session, Job job) {
    this.columns = columns;
    this.values = values;
    this.session = session;
    this.job = job;
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public @Nullable Object get(int column) {
    requireColumn(column, columns);
    return session.toApi(values[column], job);
  }

  static void requireColumn(int column, List<Column> columns) {
    if (column < 0 || column >= columns.size()) {
      throw Failures.wrongCall(
          ErrorCode.UNKNOWN_COLUMN,
          "there is no column " + column + ": they run from 0 to " + (columns.size() - 1),
          "");
    }
  }

  @Override
  public @Nullable Object get(String column) {
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).name().equals(column)) {
        return get(i);
      }
    }
    throw Failures.wrongCall(
        ErrorCode.UNKNOWN_COLUMN,
        "there is no column '" + column + "'",
        "The columns are "
            + columns.stream().map(Column::name).collect(Collectors.joining(", "))
            + ".");
  }

  @Override
  public long getLong(String column) {
    return require(column, plain(column), Long.class, "a whole number");
  }

  @Override
  public double getDouble(String column) {
    return require(column, plain(column), Number.class, "a number").doubleValue();
  }

  @Override
  public boolean getBoolean(String column) {
    return get(column) != null && require(column, plain(column), Boolean.class, "a boolean");
  }

  @Override
  public @Nullable String getString(String column) {
    return Objects.toString(get(column), null);
  }

  @Override
  public @Nullable HeapObject getObject(String column) {
    return get(column) == null ? null : require(column, get(column), HeapObject.class, "an object");
  }

  @Override
  public @Nullable HeapPath getPath(String column) {
    return get(column) == null ? null : require(column, get(column), HeapPath.class, "a path");
  }

  @Override
  public Optional<HeapObject> object() {
    int id = Values.id(values[columns.size()]);
    return id == HeapObjects.NONE
        ? Optional.empty()
        : Optional.of(new DumpedObject(session, id, job));
  }

  @Override
  public String toString() {
    return IntStream.range(0, columns.size())
        .mapToObj(i -> columns.get(i).name() + "=" + get(i))
        .collect(Collectors.joining(", ", "{", "}"));
  }

  private @Nullable Object plain(String column) {
    return plain(get(column));
  }

  /** The value of an object of the dump that has one, and anything else as it is. */
  static @Nullable Object plain(@Nullable Object value) {
    Object held = value instanceof HeapObject object ? object.value() : null;
    return Values.fromJava(held != null ? held : value);
  }

  private static <T> T require(
      String column, @Nullable Object value, Class<T> type, String wanted) {
    if (!type.isInstance(value)) {
      throw Failures.wrongCall(
          ErrorCode.TYPE_MISMATCH,
          "'" + column + "' is not " + wanted + " in this row, but " + value,
          "");
    }
    return type.cast(value);
  }
}
