package dev.heapql.query.bind.queries;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.OqlForms;
import dev.heapql.grammar.Span;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.Coercions;
import dev.heapql.query.builtin.sources.ObjectSources;
import dev.heapql.query.context.Context;
import dev.heapql.query.exec.scan.ObjectScan;
import dev.heapql.query.ir.Bound;
import dev.heapql.query.ir.ClassPattern;
import dev.heapql.query.ir.Relation;
import dev.heapql.query.rows.Rows;
import dev.heapql.query.types.Candidates;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Values;
import dev.heapql.work.QueryError;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Binds OQL's {@code from [objects] [instanceof] …}. What follows gives classes, and the rows are
 * their instances. With {@code objects} the rows are the classes themselves, or, without {@code
 * instanceof}, whatever else follows.
 */
public final class OqlSourceBinder {
  private final Binder binder;
  private final Context context;
  private final Expr.OqlSource source;

  public OqlSourceBinder(Binder binder, Expr.OqlSource source) {
    this.binder = binder;
    this.context = binder.context;
    this.source = source;
  }

  public Relation bind() {
    Expr term = source.terms().get(0);
    if (term instanceof Expr.Literal literal && literal.value() instanceof Long) {
      return ofAddresses();
    }
    Bound bound = SourcesBinder.bindRows(binder, term);
    if (bound instanceof ClassPattern pattern) {
      if (term instanceof Expr.Parenthesized) {
        throw new QueryError(
            ErrorCode.INVALID_ARGUMENT,
            source.span(),
            "objects() does not take a class",
            "Write instances(" + term.span().text() + ").");
      }
      return ofClasses(pattern);
    }
    Relation rows = binder.relation(bound, term.span());
    if (source.objects() && !source.subclasses()) {
      requireNothingToFlatten(term, rows.rowType());
      return rows;
    }
    return source.subclasses() || !OqlForms.isQuery(term) ? ofClassesIn(rows) : ofSubquery(rows);
  }

  /** The class at an address. */
  static HeapClass classAt(Context context, Expr.Literal address) {
    HeapObjects objects = context.objects();
    int id = address.value() instanceof Long at ? objects.idOf(at) : HeapObjects.NONE;
    HeapClass type = id == HeapObjects.NONE ? null : objects.asClass(id);
    if (type == null) {
      throw new QueryError(
          ErrorCode.UNKNOWN_OBJECT,
          address.span(),
          "the dump has no class at this address",
          "The object at an address is object(" + address.span().text() + ").");
    }
    return type;
  }

  private Relation ofAddresses() {
    List<Expr.Literal> addresses = source.terms().stream().map(Expr.Literal.class::cast).toList();
    for (Expr.Literal address : addresses) {
      if (address.unit() != Expr.Unit.HEX) {
        throw new QueryError(
            ErrorCode.UNSUPPORTED_OQL,
            address.span(),
            "a decimal number here is one of MAT's object ids, which are not in the dump",
            "Give the address that MAT shows, as 0x…, or the name of a class.");
      }
    }
    if (source.objects() && !source.subclasses()) {
      return binder.relation(
          new Expr.Call("object", source.terms(), false, source.span(), source.span()));
    }
    List<HeapClass> classes = addresses.stream().map(address -> classAt(context, address)).toList();
    return ofClasses(patternOf(Set.copyOf(classes)));
  }

  private Relation ofClasses(ClassPattern pattern) {
    Span span = source.terms().get(0).span();
    if (!source.objects() && !source.subclasses()) {
      binder.compilation.classes.doubtIfOnlySubclassesHaveInstances(
          pattern, "'from instanceof' includes them.");
    }
    if (!source.objects()) {
      return new Coercions(binder).instances(pattern, chosen(pattern), span);
    }
    return Relation.scan(
        ObjectSources.classRows(context),
        "classes " + pattern.name(),
        List.of(),
        operands -> rowsFor(pattern));
  }

  /** MAT takes only a query of classes here. Any other query's rows are the source, as in SQL. */
  private Relation ofSubquery(Relation query) {
    if (!query.rowType().isObjects()) {
      return query;
    }
    Type type = query.rowType().wholeType();
    HeapClass classClass = context.snapshot().classes().classClass();
    if (type.kind() == Type.Kind.CLASS
        || type.candidates().list(context.snapshot()).equals(List.of(classClass))) {
      return ofClassesIn(query);
    }
    return type.candidates().anyMatch(context.snapshot(), classClass::equals)
        ? derived(query.rowType(), "rows", query, this::unlessAllClasses)
        : query;
  }

  /** Which of the two meanings holds must not be left to what the rows turn out to be. */
  private List<?> unlessAllClasses(Iterable<?> query) {
    List<?> rows = Rows.keep(query);
    if (!rows.isEmpty() && rows.stream().allMatch(row -> asClass(row) != null)) {
      throw new QueryError(
          ErrorCode.UNSUPPORTED_OQL,
          source.span(),
          "this query gave only classes, so MAT would go on with their instances",
          "Write 'from instanceof (…)' for the instances, or 'from objects (…)' for the classes.");
    }
    return rows;
  }

  private Relation ofClassesIn(Relation query) {
    RowType.Column unused = Coercions.subject(query.rowType(), source.span());
    RowType type =
        source.objects() ? ObjectSources.classRows(context) : RowType.objects(Candidates.ANY);
    return derived(
        type,
        source.objects() ? "subclasses" : "instances of classes",
        query,
        rows -> rowsFor(patternOf(classesAmong(rows))));
  }

  private Set<HeapClass> classesAmong(Iterable<?> rows) {
    Set<HeapClass> classes = new HashSet<>();
    for (Object row : rows) {
      Optional.ofNullable(asClass(row))
          .ifPresentOrElse(classes::add, () -> requireNoInstances(row));
    }
    return classes;
  }

  /** {@code int.class} and its like are plain instances of Class, and have no instances. */
  private void requireNoInstances(@Nullable Object row) {
    int id = Values.id(row);
    HeapClass classClass = context.snapshot().classes().classClass();
    if (row != null
        && (id == HeapObjects.NONE || !context.objects().classOf(id).equals(classClass))) {
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          source.span(),
          "classes are needed here, and this gives " + context.values().describeType(row),
          "To go on with the objects themselves, write 'from objects (…)'.");
    }
  }

  private @Nullable HeapClass asClass(@Nullable Object row) {
    int id = Values.id(row);
    return id == HeapObjects.NONE ? null : context.objects().asClass(id);
  }

  private Iterable<?> rowsFor(ClassPattern pattern) {
    return source.objects()
        ? ObjectSources.classObjects(context, chosen(pattern))
        : ObjectScan.visible(context, chosen(pattern));
  }

  private ClassSet chosen(ClassPattern pattern) {
    return source.subclasses() ? pattern.withSubclasses() : pattern.named();
  }

  private ClassPattern patternOf(Set<HeapClass> classes) {
    String name = classes.size() == 1 ? classes.iterator().next().name() : source.span().text();
    return ClassPattern.of(name, context.snapshot().classes(), classes::contains);
  }

  /** MAT makes a row for each item of a list in a subquery's column, unless eval() hides it. */
  private void requireNothingToFlatten(Expr term, RowType type) {
    for (RowType.Column column :
        OqlForms.isQuery(term) ? type.columns() : List.<RowType.Column>of()) {
      if (column.type().kind() == Type.Kind.LIST) {
        throw new QueryError(
            ErrorCode.UNSUPPORTED_OQL,
            source.span(),
            "MAT would make a row for each item in the column '" + column.name() + "'",
            "For that, join: from C c, elements(c.list) e. To keep the list whole, write 'from objects (eval((select …)))'.");
      }
    }
  }

  /** Rows that a function makes of what those of a query stand for. */
  private Relation derived(
      RowType type, String step, Relation input, Function<Iterable<?>, Iterable<?>> rows) {
    return input.transformed(type, step, input.subject(), source.span(), rows);
  }
}
