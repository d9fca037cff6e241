package dev.heapql.query.bind.queries;

import dev.heapql.analysis.paths.PathQuery;
import dev.heapql.graph.NodeSet;
import dev.heapql.hprof.RootKind;
import dev.heapql.model.Snapshot;
import dev.heapql.model.references.Root;
import dev.heapql.model.references.Roots;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Values;
import dev.heapql.work.Job;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows as root records, however the query that gives them is spelt. A {@code union} or a
 * select list keeps the columns of a record and loses the record itself, so it is found again.
 */
final class RootRows {
  private final RowType.Column kind;
  private final RowType.Column object;
  private final RowType.@Nullable Column thread;

  private RootRows(RowType.Column kind, RowType.Column object, RowType.@Nullable Column thread) {
    this.kind = kind;
    this.object = object;
    this.thread = thread;
  }

  /** Null unless the rows have the {@code kind} and {@code object} of a root. */
  static @Nullable RootRows of(RowType type) {
    RowType.Column kind = type.column("kind");
    RowType.Column object = type.column("object");
    if (kind == null || object == null) {
      return null;
    }
    boolean areRoots = kind.type().words().contains(RootKind.JNI_GLOBAL.name());
    return areRoots ? new RootRows(kind, object, type.column("thread")) : null;
  }

  /** Null if the rows are all the roots, which is the same as giving none. */
  PathQuery.@Nullable Origin origin(Snapshot snapshot, Iterable<?> rows) {
    // By identity, as two records may say the same.
    Set<Root> roots = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Object row : rows) {
      Job.checkpoint(roots.size());
      roots.addAll(row instanceof Root root ? List.of(root) : findAgain(snapshot, row));
    }
    // A dump's only records may be of one kind, and asking for those is not asking for statics.
    boolean all =
        snapshot.roots().hasEveryStickyClass(roots) && roots.containsAll(snapshot.roots().listed());
    return all ? null : new PathQuery.Origin(roots, new NodeSet(snapshot.objects().count()));
  }

  /**
   * Whether some roots were chosen among the sticky classes, in a dump that has other classes too.
   *
   * @param spelling the query that gave the roots. If it gave none, only this tells what was meant
   */
  static boolean skipsStatics(Snapshot snapshot, Set<Root> roots, String spelling) {
    boolean wantsStatics =
        roots.isEmpty()
            ? spelling.toUpperCase(Locale.ROOT).contains(RootKind.STICKY_CLASS.name())
            : roots.stream().anyMatch(Root::isStickyClass);
    Roots all = snapshot.roots();
    return wantsStatics
        && !all.hasEveryStickyClass(roots)
        && snapshot.classes().recorded().stream()
            .anyMatch(type -> !all.ofStatics(type.objectId()).recorded());
  }

  private List<Root> findAgain(Snapshot snapshot, @Nullable Object row) {
    return snapshot.roots().of(Values.id(object.of(row))).stream()
        .filter(root -> root.kind().name().equals(kind.of(row)))
        .filter(root -> thread == null || root.thread() == Values.id(thread.of(row)))
        .toList();
  }
}
