package dev.heapql.query.builtin.sources;

import dev.heapql.ErrorCode;
import dev.heapql.analysis.paths.Neighbours;
import dev.heapql.graph.NodeSet;
import dev.heapql.hprof.RootKind;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.Link;
import dev.heapql.model.references.Root;
import dev.heapql.model.trace.Trace;
import dev.heapql.model.trace.Traces;
import dev.heapql.query.builtin.properties.ObjectProperties;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.catalog.Doc;
import dev.heapql.query.catalog.SourceDef;
import dev.heapql.query.context.Context;
import dev.heapql.query.exec.scan.ObjectScan;
import dev.heapql.query.ir.Operands;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Relation;
import dev.heapql.query.ir.RowSource;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import dev.heapql.query.rows.Rows;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Vocabulary;
import dev.heapql.work.QueryError;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The sources that follow references. */
public final class GraphSources {
  /** Rows that are {@link Link}s. */
  public static final RowType REFERENCES =
      RowType.of(Link.class)
          .object("source", Link::source)
          .column("field", Type.TEXT.in(Vocabulary.FIELD), Link::label)
          .object("target", Link::target)
          .column("strength", ObjectProperties.STRENGTH, Link::strength)
          .build();

  private GraphSources() {}

  public static List<SourceDef> all() {
    return List.of(
        SourceDef.of(
                new Doc(
                    "roots([kind, …])",
                    "The GC roots, a row for each record: all, or those of some kinds.",
                    "roots(JNI_GLOBAL, THREAD_OBJECT)"),
                GraphSources::rootRows,
                GraphSources::roots)
            .filteringItself(),
        step(
            new Doc(
                "referrers(set)",
                "The objects that refer to any in a set.",
                "referrers(instances(Activity))"),
            Neighbours::referrers),
        step(
            new Doc(
                "referents(set)",
                "The objects that any in a set refers to.",
                "referents(instances(Activity))"),
            Neighbours::referents),
        step(
            new Doc(
                "reachable(set)",
                "A set, and all that its fields and elements lead to. Weak references, classes and loaders are not followed.",
                "histogram(reachable(instances(Activity)))"),
            Neighbours::reachable),
        SourceDef.planned(
            new Doc(
                "references([from set] [to set])",
                "References, but for each object's to its own class.",
                "references(to instances(Activity))"),
            REFERENCES,
            GraphSources::references),
        SourceDef.of(
            new Doc(
                "steps(path)",
                "The objects on a path, each with the reference that leads to it. A collection's internals are left out.",
                "select s.field, s.object from (paths to instances(Activity)) p, steps(p) s"),
            RowType.of(Trace.Step.class)
                .object("object", Trace.Step::object)
                .column(
                    "field",
                    Type.REFERENCES,
                    step -> step.reference().isEmpty() ? null : step.reference())
                .column("strength", ObjectProperties.STRENGTH, Trace.Step::strength)
                .build(),
            GraphSources::steps));
  }

  private static RowType rootRows(Context context) {
    return RowType.of(Root.class)
        .column("kind", Type.oneOf(RootKind.values()), Root::kind)
        .object("object", Root::object)
        .object("thread", Root::thread)
        .column("frame", Type.TEXT, root -> frameOf(context, root))
        .build();
  }

  private static @Nullable String frameOf(Context context, Root root) {
    boolean isOnStack = root.kind().isLocal() && root.thread() != HeapObjects.NONE;
    return isOnStack ? ThreadSources.withStack(context, root.thread()).methodOf(root) : null;
  }

  private static RowSource roots(Arguments arguments) {
    Set<RootKind> kinds =
        arguments.count() == 0 ? EnumSet.allOf(RootKind.class) : EnumSet.noneOf(RootKind.class);
    for (int i = 0; i < arguments.count(); i++) {
      kinds.add(arguments.word(i, RootKind.class));
    }
    Snapshot snapshot = arguments.snapshot();
    return operands ->
        snapshot.roots().listed().stream().filter(root -> kinds.contains(root.kind())).toList();
  }

  private static SourceDef step(Doc doc, BiFunction<Neighbours, NodeSet, NodeSet> step) {
    return SourceDef.ofObjects(
        doc,
        arguments -> {
          Function<Operands, NodeSet> set = arguments.objects(0);
          Neighbours neighbours = Neighbours.of(arguments.snapshot());
          return operands ->
              ObjectScan.visible(
                  arguments.context(), step.apply(neighbours, set.apply(operands)).stream());
        });
  }

  /** It has the columns of {@link #REFERENCES}, but in vectors and not in a Link for each row. */
  private static Relation references(Arguments arguments) {
    Map<Plan.References.Part, Symbol> columns = new EnumMap<>(Plan.References.Part.class);
    List<String> names = REFERENCES.columns().stream().map(RowType.Column::name).toList();
    for (String name : names) {
      columns.put(Plan.References.Part.valueOf(name.toUpperCase(Locale.ROOT)), new Symbol(name));
    }
    // A query without a dump is refused now, and not at its first row.
    Snapshot unused = arguments.snapshot();
    Plan plan =
        new Plan.References(
            columns,
            arguments.has(0) ? arguments.objectSet(0) : null,
            arguments.has(1) ? arguments.objectSet(1) : null);
    RowType type =
        RowType.tuples(names, REFERENCES.columns().stream().map(RowType.Column::type).toList());
    return Relation.ofColumns(type, plan, plan.outputs());
  }

  private static RowSource steps(Arguments arguments) {
    Term path = arguments.column(0, "steps");
    if (path.type().kind() != Type.Kind.PATH) {
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          arguments.span(0),
          "steps() takes a path, and this is " + path.type().kind().description(),
          "Write: from (paths to …) p, steps(p)");
    }
    Traces traces = Traces.of(arguments.snapshot());
    Function<Operands, @Nullable Object> paths = arguments.operand(path);
    return operands ->
        paths.apply(operands) instanceof Trace trace
            ? Rows.<Trace.Step, Trace.Step>flatMap(trace.steps(), traces::unfold)
            : List.of();
  }
}
