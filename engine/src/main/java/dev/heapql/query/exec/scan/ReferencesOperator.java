package dev.heapql.query.exec.scan;

import static java.util.Objects.requireNonNull;

import dev.heapql.analysis.paths.Neighbours;
import dev.heapql.graph.EdgeKind;
import dev.heapql.graph.Graph;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.Strength;
import dev.heapql.model.references.Link;
import dev.heapql.model.references.References;
import dev.heapql.query.context.Context;
import dev.heapql.query.exec.PhysicalOperator;
import dev.heapql.query.exec.Run;
import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.Frame;
import dev.heapql.query.exec.flow.Morsel;
import dev.heapql.query.exec.flow.Morsels;
import dev.heapql.query.exec.terms.Evaluator;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Plan.References.Part;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.vector.CodedVector;
import dev.heapql.query.vector.Dictionary;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Scans the edges of the graph. It reads the dump only for the names of fields. */
public final class ReferencesOperator implements PhysicalOperator {
  /** A batch ends with the object, or the stretch of an array, that brings it to so many rows. */
  private static final int MOST_ROWS = Morsels.USUAL_ROWS;

  private static final List<Strength> STRENGTHS = List.of(Strength.values());

  @SuppressWarnings("UnnecessaryLambda") // Vectors are told to share a dictionary by its identity.
  private static final Dictionary STRENGTH_NAMES = code -> STRENGTHS.get(code).name();

  private final Plan.References plan;
  private final List<Symbol> symbols;
  private final @Nullable Evaluator from;
  private final @Nullable Evaluator to;
  private final Context context;
  private final Neighbours neighbours;

  public ReferencesOperator(Plan.References plan, Run run) {
    this.plan = plan;
    this.symbols = plan.outputs();
    this.from = plan.from() == null ? null : run.terms().compile(plan.from());
    this.to = plan.to() == null ? null : run.terms().compile(plan.to());
    this.context = run.context();
    this.neighbours = Neighbours.of(context.snapshot());
  }

  @Override
  public Morsels open(Frame frame) {
    NodeSet targets = to == null ? null : setOf(to, frame);
    return sources(targets, frame).morsels(Edges.SOURCES).map(morsel -> new Edges(morsel, targets));
  }

  private ObjectScan sources(@Nullable NodeSet targets, Frame frame) {
    if (from != null) {
      return ObjectScan.of(setOf(from, frame).toArray());
    }
    return targets != null
        ? ObjectScan.of(context.visibility().shownWithNote(neighbours.referrers(targets).toArray()))
        : ObjectScan.ofShown(context, context.snapshot().classes().where(type -> true));
  }

  private static NodeSet setOf(Evaluator set, Frame frame) {
    return (NodeSet) requireNonNull(set.evaluate(Batch.ONE_ROW, frame).get(0));
  }

  /** The references of a morsel of objects. Those of a long array come a stretch at a time. */
  private final class Edges implements Morsel {
    private static final Symbol SOURCES = new Symbol("source");

    private final Morsel sourceBatches;
    private final @Nullable NodeSet targets;
    private final Graph graph = context.snapshot().graph();
    private final boolean needsLabels = plan.columns().containsKey(Part.FIELD);
    private final boolean needsEdges = plan.columns().size() > (needsLabels ? 1 : 0);
    private final ReferenceLabels labels = ReferenceLabels.of(context.snapshot());

    // By reference of the batch that is being made.
    private final IntArrayList sources = new IntArrayList();
    private final IntArrayList edges = new IntArrayList();
    private final IntArrayList labelCodes = new IntArrayList();

    private int rows;

    private int[] pending = {};
    private int nextPending;

    // Within the long array that is next, its first element and its first edge that are not done.
    private int nextElement;
    private int nextEdge;

    Edges(Morsel sourceBatches, @Nullable NodeSet targets) {
      this.sourceBatches = sourceBatches;
      this.targets = targets;
    }

    @Override
    public @Nullable Batch next() {
      sources.clear();
      edges.clear();
      labelCodes.clear();
      rows = 0;
      while (rows == 0) {
        if (nextPending == pending.length && !takeSources()) {
          return null;
        }
        while (nextPending < pending.length && rows < MOST_ROWS) {
          addNext(pending[nextPending]);
        }
      }
      List<Vector> columns = plan.columns().keySet().stream().map(this::column).toList();
      return new Batch(symbols, columns, rows);
    }

    private boolean takeSources() {
      Batch batch = sourceBatches.next();
      if (batch != null) {
        pending = requireNonNull(CodedVector.idsIn(batch.column(SOURCES)));
        nextPending = 0;
        if (needsLabels && targets == null) {
          labels.prefetch(pending, graph::referenceCount);
        }
      }
      return batch != null;
    }

    private void addNext(int source) {
      int count = graph.referenceCount(source);
      if (count > MOST_ROWS
          && context.objects().classOf(source).isArray()
          && (targets == null || !neighbours.looksUp(source, targets))) {
        addStretchOf(source);
        return;
      }
      if (targets != null) {
        addReferencesTo(source, targets);
      } else if (count > 0) {
        addAllReferences(source, count);
      }
      nextPending++;
    }

    private void addStretchOf(int array) {
      Job.checkpoint();
      int length = context.objects().length(array);
      int end = (int) Math.min(length, (long) nextElement + Batch.USUAL_ROWS);
      if (nextElement == 0) {
        nextEdge = graph.firstEdge(array);
      }
      References.Visitor visitor =
          (target, kind, slot) -> {
            if (kind != EdgeKind.CLASS && (targets == null || targets.contains(target))) {
              add(array, nextEdge);
              labelCodes.add(labels.codeOf(array, slot));
            }
            nextEdge++;
          };
      context.snapshot().references().forEachBetween(array, nextElement, end, visitor);
      nextElement = end == length ? 0 : end;
      nextPending += end == length ? 1 : 0;
    }

    private void addReferencesTo(int source, NodeSet wanted) {
      for (Link link : neighbours.links(source, wanted)) {
        add(source, link.edge());
        labelCodes.add(labels.codeOf(source, link.slot()));
      }
    }

    private void addAllReferences(int source, int count) {
      int first = graph.firstEdge(source);
      for (int i = 0; needsEdges && i < count; i++) {
        sources.add(source);
        edges.add(first + i);
      }
      if (needsLabels) {
        labels.addCodes(source, count, labelCodes);
      }
      rows += count;
    }

    private void add(int source, int edge) {
      sources.add(source);
      edges.add(edge);
      rows++;
    }

    private Vector column(Part part) {
      return switch (part) {
        case SOURCE -> CodedVector.ofObjects(sources.toIntArray());
        case FIELD -> new CodedVector(labelCodes.toIntArray(), labels);
        case TARGET -> CodedVector.ofObjects(byReference(i -> graph.target(edges.getInt(i))));
        case STRENGTH ->
            new CodedVector(
                byReference(
                    i -> STRENGTHS.indexOf(graph.strength(sources.getInt(i), edges.getInt(i)))),
                STRENGTH_NAMES);
      };
    }

    private int[] byReference(IntUnaryOperator value) {
      int[] values = new int[edges.size()];
      Arrays.setAll(values, value);
      return values;
    }
  }
}
