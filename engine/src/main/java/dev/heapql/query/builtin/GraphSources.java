package dev.heapql.query.builtin;

import dev.heapql.ErrorCode;
import dev.heapql.analysis.paths.Neighbours;
import dev.heapql.graph.NodeSet;
import dev.heapql.hprof.RootKind;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.references.Link;
import dev.heapql.model.references.Root;
import dev.heapql.model.trace.Trace;
import dev.heapql.model.trace.Traces;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.Frame;
import dev.heapql.query.plan.ObjectScan;
import dev.heapql.query.plan.RowType;
import dev.heapql.query.plan.Rows;
import dev.heapql.query.plan.Scalar;
import dev.heapql.query.plan.Type;
import dev.heapql.query.plan.Vocabulary;
import dev.heapql.work.QueryError;
import java.util.EnumSet;
import java.util.List;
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

  static List<SourceDef> all() {
    return List.of(
        SourceDef.of(
                new Doc(
                    "roots([kind, …])",
                    "What the VM holds, a row for each record: all, or those of some kinds.",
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
        SourceDef.of(
            new Doc(
                "references([from set] [to set])",
                "References, but for each object's to its own class.",
                "references(to instances(Activity))"),
            REFERENCES,
            GraphSources::references),
        SourceDef.of(
            new Doc(
                "steps(path)",
                "The objects on a path, each with the reference that leads to it. A collection's insides are left out.",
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

  private static Function<Frame, Iterable<?>> roots(Arguments arguments) {
    Set<RootKind> kinds =
        arguments.count() == 0 ? EnumSet.allOf(RootKind.class) : EnumSet.noneOf(RootKind.class);
    for (int i = 0; i < arguments.count(); i++) {
      kinds.add(arguments.word(i, RootKind.class));
    }
    Snapshot snapshot = arguments.snapshot();
    return frame ->
        snapshot.roots().listed().stream().filter(root -> kinds.contains(root.kind())).toList();
  }

  private static SourceDef step(Doc doc, BiFunction<Neighbours, NodeSet, NodeSet> step) {
    return SourceDef.ofObjects(
        doc,
        arguments -> {
          Function<Frame, NodeSet> set = arguments.objects(0);
          Neighbours neighbours = Neighbours.of(arguments.snapshot());
          return frame ->
              ObjectScan.visible(
                  arguments.context(), step.apply(neighbours, set.apply(frame)).stream());
        });
  }

  private static Function<Frame, Iterable<?>> references(Arguments arguments) {
    Context context = arguments.context();
    Neighbours neighbours = Neighbours.of(context.snapshot());
    Function<Frame, NodeSet> from = arguments.has(0) ? arguments.objects(0) : null;
    Function<Frame, NodeSet> to = arguments.has(1) ? arguments.objects(1) : null;
    return frame -> {
      NodeSet targets = to == null ? null : to.apply(frame);
      Iterable<Ref> sources;
      if (from != null) {
        sources = Rows.objects(from.apply(frame));
      } else if (targets != null) {
        sources = ObjectScan.visible(context, neighbours.referrers(targets).stream());
      } else {
        sources = ObjectScan.visible(context, context.snapshot().classes().where(type -> true));
      }
      return Rows.<Ref, Link>flatMapParts(
          sources, source -> neighbours.links(source.id(), targets));
    };
  }

  private static Function<Frame, Iterable<?>> steps(Arguments arguments) {
    Scalar path = arguments.column(0, "steps");
    if (path.type().kind() != Type.Kind.PATH) {
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          arguments.span(0),
          "steps() takes a path, and this is " + path.type().kind().description(),
          "Write: from (paths to …) p, steps(p)");
    }
    Traces traces = Traces.of(arguments.snapshot());
    return frame ->
        path.in(frame) instanceof Trace trace
            ? Rows.<Trace.Step, Trace.Step>flatMap(trace.steps(), traces::unfold)
            : List.of();
  }
}
