package dev.heapql.query.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The operators of a query between its sources and its select list, each applied to the last. */
public final class FrameStream {
  private final Function<Frame, List<Iterable<Frame>>> parts;
  private final PlanNode plan;
  private final Context context;

  /** Whether a part is sure to be small, so that its rows may be made ahead of the reader. */
  private final boolean smallParts;

  private FrameStream(
      Function<Frame, List<Iterable<Frame>>> parts,
      PlanNode plan,
      Context context,
      boolean smallParts) {
    this.parts = parts;
    this.plan = plan;
    this.context = context;
    this.smallParts = smallParts;
  }

  public static FrameStream of(Pipeline pipeline, Context context) {
    return new FrameStream(pipeline::parts, pipeline.plan(), context, !pipeline.multipliesRows());
  }

  public FrameStream group(Grouper grouper, String label) {
    return then(label, outer -> grouper.group(parts.apply(outer), outer));
  }

  public FrameStream filter(Scalar condition, String label) {
    return then(
        label,
        outer ->
            Rows.<Frame>filter(
                whole(outer), frame -> context.values().isTrue(condition.in(frame))));
  }

  public FrameStream distinct(List<Scalar> by) {
    Function<Frame, Object[]> tuple = Projection.tuple(by);
    List<Type> types = by.stream().map(Scalar::type).toList();
    return then(
        "distinct",
        outer ->
            Rows.distinct(whole(outer), frame -> context.values().key(tuple.apply(frame), types)));
  }

  public FrameStream sort(List<Sorter.Key> keys, long limit, String label) {
    Sorter sorter = new Sorter(keys, limit, context.values());
    return then(
        (limit == Long.MAX_VALUE ? "sort" : "top " + limit) + " by " + label,
        outer -> sorter.sort(parts.apply(outer)));
  }

  public FrameStream slice(long offset, long limit) {
    if (offset == 0 && limit == Long.MAX_VALUE) {
      return this;
    }
    String label =
        (limit == Long.MAX_VALUE ? "" : "limit " + limit + " ")
            + (offset == 0 ? "" : "offset " + offset);
    return then(label.strip(), outer -> Rows.slice(whole(outer), offset, limit));
  }

  /** Ends the query, with each frame turned into a row. */
  public Relation project(
      RowType type,
      Function<Frame, @Nullable Object> toRow,
      String label,
      List<PlanNode> subqueries,
      Inputs inputs) {
    List<PlanNode> below = new ArrayList<>(List.of(plan));
    below.addAll(subqueries);
    return Relation.of(
        type,
        inputs,
        new PlanNode(label, below),
        outer -> {
          List<Iterable<Frame>> all = parts.apply(outer);
          return smallParts && all.size() > 1
              ? new Rows.Split<>(Rows.view(all.size(), i -> Rows.map(all.get(i), toRow)))
              : Rows.map(new Rows.Split<>(all), toRow);
        });
  }

  /** All frames in order, for an operator that must see them one at a time. */
  private Iterable<Frame> whole(Frame outer) {
    List<Iterable<Frame>> all = parts.apply(outer);
    return smallParts && all.size() > 1
        ? Projection.inParallel(all, Frame::copy)
        : new Rows.Split<>(all);
  }

  private FrameStream then(String label, Function<Frame, Iterable<Frame>> operator) {
    PlanNode next = new PlanNode(label, plan);
    return new FrameStream(
        outer -> List.copyOf(context.parts(next.<Frame>measure(() -> operator.apply(outer)))),
        next,
        context,
        true);
  }
}
