package dev.heapql.query.plan;

import dev.heapql.work.Lazy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Turns sources and conditions into a {@link Pipeline}. Each condition is tested as early as it can
 * be. A source that is needed again and again is read once, and hashed if a condition allows.
 */
public final class JoinPlanner {
  private final Context context;
  private final List<Source> sources;
  private final List<Condition> pending;
  private final Slots own;

  /** A source of a query, with the conditions of its {@code on}. */
  public record Source(int slot, Relation relation, boolean optional, List<Condition> on) {}

  public JoinPlanner(Context context, List<Source> sources, List<Condition> where) {
    this.context = context;
    this.sources = sources;
    this.pending = new ArrayList<>(where);
    Slots slots = Slots.NONE;
    for (Source source : sources) {
      slots = slots.plus(Slots.of(source.slot()));
      if (!source.optional()) {
        pending.addAll(source.on());
      }
    }
    this.own = slots;
  }

  /** Plans a query that is {@code repeated} if it runs once for each row of another. */
  public Pipeline plan(int slotCount, boolean repeated) {
    List<Pipeline.Step> steps = new ArrayList<>();
    Slots later = own;
    for (Source source : sources) {
      later = later.minus(Slots.of(source.slot()));
      Slots unbound = later;
      List<Condition> ready =
          take(pending, condition -> !condition.test().uses().overlaps(unbound));
      PlanNode before = steps.isEmpty() ? null : steps.get(steps.size() - 1).plan();
      steps.add(step(source, ready, before, repeated || before != null));
    }
    return new Pipeline(steps, slotCount, context);
  }

  private Pipeline.Step step(
      Source source, List<Condition> ready, @Nullable PlanNode before, boolean repeated) {
    int slot = source.slot();
    List<Condition> joins = new ArrayList<>(source.optional() ? source.on() : ready);
    List<Condition> keeps = source.optional() ? ready : List.of();
    String label = describe(joins) + (keeps.isEmpty() ? "" : ", then" + describe(keeps));
    String method = before == null ? "filter" : "lateral join";
    Function<Frame, Iterable<?>> rows = source.relation()::rows;
    if (repeated && source.relation().uses().isEmpty()) {
      Lazy<List<?>> kept =
          keep(
              source,
              take(joins, condition -> condition.test().uses().minus(Slots.of(slot)).isEmpty()));
      Optional<Condition> hashable =
          joins.stream().filter(condition -> ownSide(condition, slot) >= 0).findFirst();
      hashable.ifPresent(joins::remove);
      rows = hashable.isPresent() ? hashed(kept, hashable.get(), slot) : frame -> kept.get();
      method =
          hashable.isPresent()
              ? (before == null ? "hash lookup" : "hash join")
              : (before == null ? method : "loop join");
    }
    PlanNode input = source.relation().plan();
    label =
        (source.optional() ? "left " : "")
            + (label.isEmpty() && before == null ? "scan" : method)
            + label;
    PlanNode plan =
        before == null ? new PlanNode(label, input) : new PlanNode(label, before, input);
    return new Pipeline.Step(slot, rows, all(joins), source.optional(), all(keeps), plan);
  }

  private Lazy<List<?>> keep(Source source, List<Condition> local) {
    int slot = source.slot();
    Pipeline.Step only =
        new Pipeline.Step(
            slot, source.relation()::rows, all(local), false, frame -> true, new PlanNode(""));
    Pipeline alone = new Pipeline(List.of(only), slot + 1, context);
    return new Lazy<>(
        () -> Rows.keep(Projection.inParallel(alone.parts(Frame.EMPTY), frame -> frame.get(slot))));
  }

  private static Function<Frame, Iterable<?>> hashed(
      Lazy<List<?>> rows, Condition condition, int slot) {
    int ownSide = ownSide(condition, slot);
    Lazy<JoinIndex> index =
        new Lazy<>(() -> new JoinIndex(rows.get(), slot, condition.match().get(ownSide)));
    Condition.Side probe = condition.match().get(1 - ownSide);
    return frame -> index.get().find(probe.keys().apply(frame));
  }

  /** Which side reads only this slot, while the other reads only others; -1 if neither. */
  private static int ownSide(Condition condition, int slot) {
    List<Condition.Side> sides = condition.match();
    for (int side = 0; side < sides.size(); side++) {
      if (sides.get(side).uses().isOnly(slot) && !sides.get(1 - side).uses().contains(slot)) {
        return side;
      }
    }
    return -1;
  }

  private Predicate<Frame> all(List<Condition> conditions) {
    Scalar[] tests = conditions.stream().map(Condition::test).toArray(Scalar[]::new);
    Values values = context.values();
    return frame -> {
      for (Scalar test : tests) {
        if (!values.isTrue(test.in(frame))) {
          return false;
        }
      }
      return true;
    };
  }

  private static List<Condition> take(List<Condition> from, Predicate<Condition> wanted) {
    List<Condition> taken = from.stream().filter(wanted).toList();
    from.removeIf(wanted);
    return taken;
  }

  private static String describe(List<Condition> conditions) {
    return conditions.isEmpty()
        ? ""
        : conditions.stream()
            .map(Condition::text)
            .collect(Collectors.joining(" and ", " where ", ""));
  }
}
