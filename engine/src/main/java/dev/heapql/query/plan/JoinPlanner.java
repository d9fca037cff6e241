package dev.heapql.query.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Turns sources and conditions into a {@link Pipeline}. Each condition is tested as early as it can
 * be. A source that is needed again and again is read once, and hashed if conditions allow.
 */
public final class JoinPlanner {
  private final Context context;
  private final List<Source> waiting;
  private final List<Condition> pending;

  /** The slots of the sources that are waiting for their place. */
  private Slots unbound = Slots.NONE;

  /** A source of a query, with the conditions of its {@code on}. */
  public record Source(
      int slot, Relation relation, boolean optional, List<Condition> on, Lookahead lookahead) {
    public Source(int slot, Relation relation, boolean optional, List<Condition> on) {
      this(slot, relation, optional, on, Lookahead.NONE);
    }

    public Source with(Lookahead other) {
      return new Source(slot, relation, optional, on, other);
    }
  }

  /** How the rows of a source are found, and what {@code explain} calls that. */
  private record Access(String method, Function<Frame, Iterable<?>> rows) {}

  public JoinPlanner(Context context, List<Source> sources, List<Condition> where) {
    this.context = context;
    this.waiting = new ArrayList<>(sources);
    this.pending = new ArrayList<>(where);
    for (Source source : sources) {
      unbound = unbound.plus(Slots.of(source.slot()));
      if (!source.optional()) {
        pending.addAll(source.on());
      }
    }
  }

  /** Plans a query that is {@code repeated} if it runs once for each row of another. */
  public Pipeline plan(int slotCount, boolean repeated) {
    List<Pipeline.Step> steps = new ArrayList<>();
    while (!waiting.isEmpty()) {
      Source source = waiting.remove(indexOfNext());
      unbound = unbound.minus(Slots.of(source.slot()));
      List<Condition> ready =
          take(pending, condition -> !condition.test().uses().overlaps(unbound));
      PlanNode before = steps.isEmpty() ? null : steps.get(steps.size() - 1).plan();
      steps.add(step(source, ready, before, repeated || before != null));
    }
    return new Pipeline(steps, slotCount, context);
  }

  /**
   * Sources keep their order, unless a later one would spare a cross product. None overtakes a left
   * join, whose result depends on its place.
   */
  private int indexOfNext() {
    for (int i = 0; i < waiting.size() && !waiting.get(i).optional(); i++) {
      if (followsFromEarlierRows(waiting.get(i))) {
        return i;
      }
    }
    return 0;
  }

  private boolean followsFromEarlierRows(Source source) {
    Slots uses = source.relation().uses();
    if (!uses.isEmpty()) {
      return !uses.overlaps(unbound);
    }
    return pending.stream()
        .flatMap(condition -> JoinKey.of(condition, source.slot()).stream())
        .anyMatch(key -> !key.probe().uses().overlaps(unbound));
  }

  private Pipeline.Step step(
      Source source, List<Condition> ready, @Nullable PlanNode before, boolean repeated) {
    List<Condition> joins = new ArrayList<>(source.optional() ? source.on() : ready);
    List<Condition> keeps = source.optional() ? ready : List.of();
    String conditions = describe(joins) + (keeps.isEmpty() ? "" : ", then" + describe(keeps));
    Access access =
        !repeated
            ? new Access("", scan(source))
            : source.relation().uses().isEmpty() ? readOnce(source, joins) : lateral(source, joins);

    PlanNode input = source.relation().plan();
    PlanNode plan;
    if (before != null) {
      String side = source.optional() ? "left " : "";
      plan = new PlanNode(side + access.method() + " join" + conditions, before, input);
    } else if (access.method().equals("hash")) {
      plan = new PlanNode("hash lookup" + conditions, input);
    } else {
      plan = new PlanNode(conditions.isEmpty() ? "scan" : "filter" + conditions, input);
    }
    return new Pipeline.Step(
        source.slot(), access.rows(), all(joins), source.optional(), all(keeps), plan);
  }

  /** Reads a source that is read only once, and so may be long. */
  private Function<Frame, Iterable<?>> scan(Source source) {
    return frame -> source.lookahead().over(source.relation().rows(frame), context);
  }

  /** Takes from {@code joins} the conditions that the rows which it gives already meet. */
  private Access readOnce(Source source, List<Condition> joins) {
    int slot = source.slot();
    List<Condition> local =
        take(joins, condition -> condition.test().uses().minus(Slots.of(slot)).isEmpty());
    Pipeline.Step only =
        new Pipeline.Step(slot, scan(source), all(local), false, frame -> true, new PlanNode(""));
    Pipeline alone = new Pipeline(List.of(only), slot + 1, context);
    Function<Frame, List<?>> read =
        outer -> Rows.keep(Projection.inParallel(alone.parts(outer), frame -> frame.get(slot)));
    return JoinKey.take(joins, slot)
        .map(key -> hashed(source, read, key))
        .orElseGet(() -> new Access("loop", Inputs.NONE.reuse(read, List::size)::apply));
  }

  /** Hashing pays only if the keys to look for change while the source's rows stay the same. */
  private static Access lateral(Source source, List<Condition> joins) {
    Relation relation = source.relation();
    boolean searchedAgain =
        joins.stream()
            .flatMap(condition -> JoinKey.of(condition, source.slot()).stream())
            .anyMatch(key -> !key.probe().uses().minus(relation.uses()).isEmpty());
    return searchedAgain
        ? hashed(
            source,
            frame -> Rows.keep(relation.rows(frame)),
            JoinKey.take(joins, source.slot()).orElseThrow())
        : new Access("lateral", relation::rows);
  }

  private static Access hashed(Source source, Function<Frame, List<?>> read, JoinKey key) {
    Function<Frame, JoinIndex> index =
        source
            .relation()
            .inputs()
            .reuse(
                frame -> new JoinIndex(read.apply(frame), source.slot(), key.own()),
                JoinIndex::size);
    return new Access("hash", frame -> index.apply(frame).find(key.probe().keys().apply(frame)));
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
