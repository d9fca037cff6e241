package dev.heapql.query.bind;

import static dev.heapql.query.types.RowType.RETAINED_NATIVE;

import dev.heapql.android.NativeSizes;
import dev.heapql.grammar.Expr;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.text.Texts;
import dev.heapql.query.bind.queries.SelectList;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Relation;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns that are shown for a relation. */
public final class Output {
  /** A longer array is data, not a label: only a query that names {@code text} gets it. */
  private static final int LONGEST_ARRAY_SHOWN = 1 << 12;

  /** The default columns of an object, before its text. */
  private static final List<String> PROPERTIES = List.of("address", "class", "shallow", "retained");

  private final Relation relation;

  private final List<Column> columns;

  public record Column(String name, Term value) {}

  private Output(Relation relation, List<Column> columns) {
    this.relation = relation;
    this.columns = columns;
  }

  static Output of(Binder binder, Relation relation) {
    return new Output(relation, defaultColumns(binder, new Scope.Row(null, relation)));
  }

  /** What a source shows when a query does not say. */
  public static List<Column> defaultColumns(Binder binder, Scope.Row row) {
    List<Column> columns = new ArrayList<>(usualColumns(binder, row));
    nativeColumn(binder, row).ifPresent(columns::add);
    return columns;
  }

  /** A Bitmap is a few bytes of the Java heap, and megabytes outside it. */
  private static Optional<Column> nativeColumn(Binder binder, Scope.Row row) {
    RowType.Column own = row.type().column(RETAINED_NATIVE);
    boolean mayShow =
        own != null ? !own.shown() : showsProperties(row) && row.whole().type().mayBeObject();
    if (!mayShow || !binder.context.hasDump() || !NativeSizes.areAnyIn(binder.context.snapshot())) {
      return Optional.empty();
    }
    if (own != null) {
      return Optional.of(new Column(RETAINED_NATIVE, row.read(own)));
    }

    boolean showsRetained = binder.context.showsRetained();
    String name = showsRetained ? RETAINED_NATIVE : "native";
    return showsRetained || mayOwnNativeBytes(row.whole().type(), binder.context.snapshot())
        ? binder
            .compilation
            .members
            .find(row.whole(), "@" + name)
            .map(value -> new Column(name, value))
        : Optional.empty();
  }

  private static boolean mayOwnNativeBytes(Type objects, Snapshot snapshot) {
    if (objects.candidates().isOpen() || objects.candidates().isMixed()) {
      return false;
    }
    Set<HeapClass> owners =
        NativeSizes.of(snapshot)
            .owners()
            .mapToObj(snapshot.objects()::classOf)
            .collect(Collectors.toSet());
    return objects.candidates().anyMatch(snapshot, owners::contains);
  }

  private static List<Column> usualColumns(Binder binder, Scope.Row row) {
    if (!showsProperties(row)) {
      return row.type().shown().stream()
          .map(column -> new Column(column.name(), row.read(column)))
          .toList();
    }
    Term object = row.whole();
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
    columns.add(
        new Column(
            "text", object.map(Type.TEXT, value -> label(value, binder.context)).named("text")));
    return columns;
  }

  /** The default column that a number means. It counts {@code retained}, which is then shown. */
  public static Column defaultColumnAt(Binder binder, Scope.Row row, Expr position) {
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

  /** The columns as a select list. */
  public Relation table() {
    return Relation.select(relation.plan(), names(), columns.stream().map(Column::value).toList());
  }

  /** The columns, and one more at the end: what the row stands for, or null. */
  public Plan withSubject() {
    Term subject = relation.rowType().subject() == null ? Term.NULL : relation.subject();
    return Relation.select(
            relation.plan(),
            Stream.concat(names().stream(), Stream.of("")).toList(),
            Stream.concat(columns.stream().map(Column::value), Stream.of(subject)).toList())
        .plan();
  }
}
