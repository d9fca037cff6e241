package dev.heapql.query.builtin.sources;

import static dev.heapql.query.builtin.properties.AndroidProperties.nativeBytes;
import static dev.heapql.query.types.RowType.RETAINED_NATIVE;

import dev.heapql.ErrorCode;
import dev.heapql.analysis.retention.Cuts;
import dev.heapql.analysis.retention.Histogram;
import dev.heapql.analysis.retention.NoCut;
import dev.heapql.analysis.retention.Retention;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.dominators.Dominators;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.references.Link;
import dev.heapql.model.trace.Holders;
import dev.heapql.model.trace.Trace;
import dev.heapql.model.trace.Traces;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.catalog.Doc;
import dev.heapql.query.catalog.SourceDef;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Operands;
import dev.heapql.query.ir.RowSource;
import dev.heapql.query.rows.Rows;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import dev.heapql.work.QueryError;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The sources that tell what keeps how much alive. */
public final class RetentionSources {
  private static final int MOST_NAMED_COLLECTIONS = 5;

  private RetentionSources() {}

  public static List<SourceDef> all() {
    return List.of(
        SourceDef.ofObjects(
            new Doc(
                "dominators([set])",
                "The top of the dominator tree, largest first. With a set, as in MAT, it is `dominated(set)`.",
                "dominators() limit 10"),
            RetentionSources::dominators),
        SourceDef.ofObjects(
            new Doc(
                "dominated(set)",
                "The children of a set's objects in the dominator tree, largest first.",
                "dominated(dominators() limit 1)"),
            RetentionSources::dominated),
        SourceDef.ofObjects(
            new Doc(
                "retained(set)",
                "The retained set: a set, and all that would be freed with it.",
                "histogram(retained(instances(Activity)))"),
            RetentionSources::retained),
        SourceDef.ofObjects(
            new Doc(
                "freed(reference, …)",
                "What would be freed if some references were cleared. Each is a `Class.field`, static or not, or a query of references.",
                "select sum(shallow) from freed(android.os.Message.target)"),
            RetentionSources::freed),
        SourceDef.of(
            new Doc(
                "cuts(set)",
                "A minimum cut: the fewest references, as near to a set as can be, that code can clear to free it. An entry of a collection counts as one.",
                "cuts(instances(ProductActivity))"),
            GraphSources.REFERENCES,
            RetentionSources::cuts),
        SourceDef.of(
            new Doc(
                "histogram([set])",
                "Objects by class, the most bytes first. `retained` counts nested instances once.",
                "histogram() limit 10"),
            context ->
                RowType.of(Histogram.Row.class)
                    .column("class", Type.CLASS, Histogram.Row::type)
                    .column("count", Type.NUMBER, Histogram.Row::count)
                    .column("shallow", Type.BYTES, Histogram.Row::shallow)
                    .column("retained", Type.BYTES, Histogram.Row::retained)
                    .hidden(
                        RETAINED_NATIVE,
                        Type.BYTES,
                        nativeBytes(context, Histogram.Row::retainedNative))
                    .build(),
            RetentionSources::histogram));
  }

  private static RowSource dominators(Arguments arguments) {
    if (arguments.has(0)) {
      return dominated(arguments);
    }
    Snapshot snapshot = arguments.snapshot();
    arguments.context().needDominators();
    return operands -> {
      Dominators tree = snapshot.dominators();
      return new LargestFirst(
          tree.topCount(), tree::top, tree::topRetained, snapshot.store()::scratch);
    };
  }

  private static RowSource dominated(Arguments arguments) {
    Snapshot snapshot = arguments.snapshot();
    Function<Operands, NodeSet> set = arguments.objects(0);
    arguments.context().needDominators();
    return operands -> {
      int[] children =
          set.apply(operands).stream().flatMap(snapshot.dominatorTree()::children).toArray();
      return new LargestFirst(
          children.length,
          i -> children[i],
          i -> snapshot.retained(children[i]),
          snapshot.store()::scratch);
    };
  }

  private static RowSource retained(Arguments arguments) {
    Snapshot snapshot = arguments.snapshot();
    Function<Operands, NodeSet> set = arguments.objects(0);
    return operands -> Rows.objects(Retention.of(snapshot).retainedSet(set.apply(operands)));
  }

  private static RowSource freed(Arguments arguments) {
    Snapshot snapshot = arguments.snapshot();
    List<Function<Operands, NodeSet>> references =
        IntStream.range(0, arguments.count()).mapToObj(arguments::edges).toList();
    return operands -> {
      NodeSet cleared = new NodeSet(snapshot.graph().edgeCount());
      references.forEach(edges -> cleared.addAll(edges.apply(operands)));
      return Rows.objects(Retention.of(snapshot).freed(cleared));
    };
  }

  private static RowSource cuts(Arguments arguments) {
    Snapshot snapshot = arguments.snapshot();
    Function<Operands, NodeSet> set = arguments.objects(0);
    return operands -> {
      try {
        List<Link> cuts = Cuts.of(snapshot).cuts(set.apply(operands));
        nameCollections(arguments.context(), cuts);
        return cuts;
      } catch (NoCut e) {
        Trace path = Traces.of(snapshot).trace(e.root(), e.nodes(), e.edges());
        throw new QueryError(
            ErrorCode.INVALID_ARGUMENT,
            arguments.span(0),
            String.valueOf(e.getMessage()),
            "The path is " + arguments.context().values().show(path) + ".");
      }
    };
  }

  /** A row such as {@code HashMap$Node value} does not tell which map it is about. */
  private static void nameCollections(Context context, List<Link> cuts) {
    Snapshot snapshot = context.snapshot();
    Containers containers = Containers.of(snapshot);
    cuts.stream()
        .mapToInt(Link::source)
        .filter(
            source -> {
              HeapClass type = snapshot.objects().classOf(source);
              return type.isArray() || containers.isInternal(type);
            })
        .mapToObj(source -> Holders.of(snapshot).holder(source))
        .distinct()
        .limit(MOST_NAMED_COLLECTIONS)
        .forEach(holder -> context.note("an entry to remove is held by " + holder));
  }

  private static RowSource histogram(Arguments arguments) {
    Context context = arguments.context();
    Snapshot snapshot = context.snapshot();
    if (arguments.has(0)) {
      Function<Operands, NodeSet> set = arguments.objects(0);
      return operands -> Histogram.of(snapshot, set.apply(operands), true);
    }
    return operands -> {
      context.visibility().noteHidden(snapshot.classes().where(type -> true));
      return Histogram.of(snapshot, null, context.includesUnreachable());
    };
  }
}
