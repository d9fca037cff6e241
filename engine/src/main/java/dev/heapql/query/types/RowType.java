package dev.heapql.query.types;

import static java.util.Objects.requireNonNull;

import dev.heapql.model.objects.Ref;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How to read the rows of a relation.
 *
 * @param columns what a row has by name. An object's properties come on top of these
 * @param subject what a row stands for where a value or a set is wanted, if anything
 * @param isObjects whether a row is its own subject
 */
public record RowType(List<Column> columns, @Nullable Column subject, boolean isObjects) {
  /** The column that a source shows beside its sizes, for a dump that has native bytes. */
  public static final String RETAINED_NATIVE = "retained_native";

  /** A column. One that is not {@code shown} is left out unless a query names it. */
  public record Column(
      String name, Type type, boolean shown, Function<Object, @Nullable Object> read) {
    /** Its value in a row, which is null on the empty side of a left join. */
    public @Nullable Object of(@Nullable Object row) {
      return row == null ? null : read.apply(row);
    }
  }

  /** Rows that are objects, or other bare values. */
  public static RowType objects(Type type) {
    return new RowType(List.of(), new Column("object", type, true, row -> row), true);
  }

  public static RowType objects(Candidates candidates) {
    return objects(Type.object(candidates));
  }

  /** Rows that are arrays of values. */
  public static RowType tuples(List<String> names, List<Type> types) {
    Builder<Object[]> builder = of(Object[].class);
    Set<String> taken = new HashSet<>();
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      for (int suffix = 2; !taken.add(name); suffix++) {
        name = names.get(i) + "_" + suffix;
      }
      int index = i;
      builder.column(name, types.get(i), tuple -> tuple[index]);
    }
    return builder.build();
  }

  /** Starts on rows of some Java type. A column is computed only when it is read. */
  public static <R> Builder<R> of(Class<R> rowClass) {
    return new Builder<>(rowClass);
  }

  public @Nullable Column column(String name) {
    for (Column column : columns) {
      if (column.name().equals(name)) {
        return column;
      }
    }
    return null;
  }

  /** The position of one of its columns. */
  @SuppressWarnings("ReferenceEquality") // Comparing two columns would compare their whole types.
  public int indexOf(Column column) {
    return IntStream.range(0, columns.size())
        .filter(i -> columns.get(i) == column)
        .findFirst()
        .orElseThrow();
  }

  /** Whether a column is the row itself. */
  @SuppressWarnings("ReferenceEquality")
  public boolean isItself(Column column) {
    return isObjects && column == subject;
  }

  /** The type of a whole row, as an alias gives it. */
  public Type wholeType() {
    return isObjects ? requireNonNull(subject).type() : Type.rowOf(this);
  }

  public List<Column> shown() {
    return columns.stream().filter(Column::shown).toList();
  }

  /** The same rows, whose columns may also be read as OQL's attributes: {@code @name}. */
  public RowType withAttributes() {
    List<Column> both = new ArrayList<>(columns);
    columns.forEach(
        column -> both.add(new Column("@" + column.name(), column.type(), false, column.read())));
    return new RowType(List.copyOf(both), subject, isObjects);
  }

  /** Collects columns. Their readers may give any Java number, and enums, besides values. */
  public static final class Builder<R> {
    private final Class<R> rowClass;
    private final List<Column> columns = new ArrayList<>();

    private Builder(Class<R> rowClass) {
      this.rowClass = rowClass;
    }

    public Builder<R> column(String name, Type type, Function<R, @Nullable Object> read) {
      return add(name, type, true, read);
    }

    /** A column that only a query that names it gets. */
    public Builder<R> hidden(String name, Type type, Function<R, @Nullable Object> read) {
      return add(name, type, false, read);
    }

    /** A column of objects, read as ids. */
    public Builder<R> object(String name, ToIntFunction<R> read) {
      return column(name, Type.OBJECT, row -> Ref.orNull(read.applyAsInt(row)));
    }

    /** Rows stand for their {@code object}, {@code target} or only column. */
    public RowType build() {
      RowType unfinished = new RowType(List.copyOf(columns), null, false);
      Column subject = columns.size() == 1 ? columns.get(0) : unfinished.column("object");
      return new RowType(
          unfinished.columns(), subject != null ? subject : unfinished.column("target"), false);
    }

    /** For rows that are objects, and have these columns in place of the default ones. */
    public RowType buildOnObjects(Candidates candidates) {
      return new RowType(List.copyOf(columns), objects(candidates).subject(), true);
    }

    private Builder<R> add(
        String name, Type type, boolean shown, Function<R, @Nullable Object> read) {
      columns.add(
          new Column(name, type, shown, row -> Values.fromJava(read.apply(rowClass.cast(row)))));
      return this;
    }
  }
}
