package dev.heapql.query.bind;

import dev.heapql.model.objects.NamedField;
import dev.heapql.query.plan.Lookahead;
import dev.heapql.query.plan.Scalar;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Notes the chains of fields that are read from each source's rows, for a {@link Lookahead}. */
final class FieldRoutes {
  /** Enough for any query written by hand. More would only fetch what the caches cannot hold. */
  private static final int MOST_ROUTES = 32;

  private record Route(int slot, List<NamedField> fields) {}

  private final IdentityHashMap<Scalar.Eval, Route> byEval = new IdentityHashMap<>();
  private final List<Route> routes = new ArrayList<>();

  /** Notes that a member reads a field, if its owner is a row or the end of a chain from one. */
  synchronized void add(Scalar owner, NamedField field, Scalar member) {
    Route before =
        owner.eval() instanceof Scope.RowReader row
            ? new Route(row.slot(), List.of())
            : byEval.get(owner.eval());
    if (before != null && routes.size() < MOST_ROUTES) {
      List<NamedField> fields = new ArrayList<>(before.fields());
      fields.add(field);
      Route route = new Route(before.slot(), fields);
      byEval.put(member.eval(), route);
      routes.add(route);
    }
  }

  /** What fetches all that has been noted so far for a slot. */
  synchronized Lookahead lookahead(int slot) {
    return Lookahead.along(
        routes.stream().filter(route -> route.slot() == slot).map(Route::fields).toList());
  }
}
