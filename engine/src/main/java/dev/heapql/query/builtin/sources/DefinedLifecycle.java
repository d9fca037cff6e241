package dev.heapql.query.builtin.sources;

import dev.heapql.android.leaks.Lifecycle;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.reachability.Reachability;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.objects.Ref;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.catalog.DefinedProperty;
import dev.heapql.query.context.Context;
import dev.heapql.query.exec.scan.ObjectScan;
import dev.heapql.query.types.Values;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The lifecycle that the prelude and the session define. */
final class DefinedLifecycle implements Lifecycle {
  private final Context context;
  private final DefinedProperty destroyed;
  private final DefinedProperty host;

  DefinedLifecycle(Arguments arguments) {
    this.context = arguments.context();
    this.destroyed = arguments.defined(DefinedProperty.DESTROYED);
    this.host = arguments.defined("host_activity");
  }

  /** The classes that have a rule. */
  ClassSet classes() {
    return context.snapshot().classes().where(destroyed.isDefinedFor());
  }

  @Override
  public NodeSet allDestroyed() {
    Reachability reachability = context.snapshot().reachability();
    Iterable<Ref> found =
        ObjectScan.where(
            context.objects(),
            classes(),
            id -> reachability.isReachable(id) && Boolean.TRUE.equals(isDestroyed(id)));
    List<? extends Iterable<Ref>> parts = context.parts(found);
    NodeSet all = new NodeSet(context.objects().count());
    Parallel.map(parts.size(), part -> idsOf(parts.get(part)))
        .forEach(ids -> ids.forEach((IntConsumer) all::add));
    return all;
  }

  @Override
  public @Nullable Boolean isDestroyed(int id) {
    Object value = destroyed.reader().apply(id);
    return value == null ? null : context.values().isTrue(value);
  }

  @Override
  public int hostOf(int id) {
    return Values.id(host.reader().apply(id));
  }

  private static IntList idsOf(Iterable<Ref> objects) {
    IntList ids = new IntArrayList();
    objects.forEach(object -> ids.add(object.id()));
    return ids;
  }
}
