package dev.heapql.query.bind;

import dev.heapql.grammar.Expr;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.text.Texts;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.Frame;
import dev.heapql.query.plan.Pipeline;
import dev.heapql.query.plan.Projection;
import dev.heapql.query.plan.Relation;
import dev.heapql.query.plan.RowType;
import dev.heapql.query.plan.Rows;
import dev.heapql.query.plan.Scalar;
import dev.heapql.query.plan.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns that are shown for a relation, and its rows as arrays of their values. */
public final class Output {
  /** A longer array is data, not a label: only a query that names {@code text} gets it. */
  private static final int LONGEST_ARRAY_SHOWN = 1 << 12;

  /** The default columns of an object, before its text. */
  private static final List<String> PROPERTIES = List.of("address", "class", "shallow", "retained");

  private final Relation relation;
  private final Scope.Row row;
  private final List<Column> columns;
  private final Context context;

  record Column(String name, Scalar value) {}

  private Output(Relation relation, Scope.Row row, List<Column> columns, Context context) {
    this.relation = relation;
    this.row = row;
    this.columns = columns;
    this.context = context;
  }

  static Output of(Binder binder, Relation relation) {
    Scope.Row row = new Scope.Row(null, binder.compilation.newSlot(), relation.rowType());
    return new Output(relation, row, defaultColumns(binder, row), binder.context);
  }

  /** What a source shows when a query does not say. */
  static List<Column> defaultColumns(Binder binder, Scope.Row row) {
    if (!showsProperties(row)) {
      return row.type().shown().stream()
          .map(column -> new Column(column.name(), row.read(column)))
          .toList();
    }
    Scalar object = row.whole();
    if (!object.type().mayBeObject() || !binder.context.hasDump()) {
      return List.of(new Column("value", object));
    }
    List<Column> columns = new ArrayList<>();
    for (String name : PROPERTIES) {
      if (!name.equals("retained") || binder.context.showsRetained()) {
        columns.add(
            new Column(name, binder.compilation.members.find(object, "@" + name).orElseThrow()));
      }
    }
    columns.add(new Column("text", object.map(Type.TEXT, value -> label(value, binder.context))));
    return columns;
  }

  /** The default column that a number means. It counts {@code retained}, which is then shown. */
  static Column defaultColumnAt(Binder binder, Scope.Row row, Expr position) {
    boolean reachesRetained =
        position instanceof Expr.Literal literal
            && literal.value() instanceof Long number
            && number > PROPERTIES.indexOf("retained");
    if (reachesRetained && showsProperties(row)) {
      binder.context.needDominators();
    }
    List<Column> columns = defaultColumns(binder, row);
    return columns.get(SelectList.position(position, columns.size()));
  }

  private static boolean showsProperties(Scope.Row row) {
    return row.type().columns().isEmpty() && row.type().isObjects();
  }

  private static @Nullable String label(Object value, Context context) {
    HeapObjects objects = context.objects();
    if (!(value instanceof Ref ref) || !objects.classOf(ref.id()).isArray()) {
      return context.values().text(value);
    }
    String text =
        objects.length(ref.id()) > LONGEST_ARRAY_SHOWN ? null : context.values().text(value);
    return text != null && Texts.isReadable(text) ? text : null;
  }

  public List<String> names() {
    return columns.stream().map(Column::name).toList();
  }

  public List<Type> types() {
    return columns.stream().map(column -> column.value().type()).toList();
  }

  public Iterable<Object[]> rows(Frame outer) {
    return project(outer, columns.stream().map(Column::value).toList());
  }

  /** As {@link #rows}, with one more value at the end: what the row stands for, or null. */
  public Iterable<Object[]> rowsWithSubject() {
    List<Scalar> values = new ArrayList<>(columns.stream().map(Column::value).toList());
    RowType.Column subject = row.type().subject();
    values.add(subject == null ? Scalar.constant(Type.ANY, null) : row.read(subject));
    return project(Frame.EMPTY, values);
  }

  /** Traces are large, and a reader may stop at the first, so they are not made ahead. */
  private Iterable<Object[]> project(Frame outer, List<Scalar> values) {
    List<Iterable<Frame>> parts = Pipeline.over(relation, row.slot(), context).parts(outer);
    boolean hasTraces = values.stream().anyMatch(value -> value.type().kind() == Type.Kind.PATH);
    return Projection.inParallel(
        hasTraces ? List.of(new Rows.Split<>(parts)) : parts, Projection.tuple(values));
  }
}
