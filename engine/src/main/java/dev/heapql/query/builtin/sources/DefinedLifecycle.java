package dev.heapql.query.builtin.sources;

import dev.heapql.android.leaks.Lifecycle;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.reachability.Reachability;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.HeapClass;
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
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The lifecycle that the prelude and the session define. */
final class DefinedLifecycle implements Lifecycle {
  private final Context context;
  private final DefinedProperty destroyed;
  private final DefinedProperty host;
  private final DefinedProperty lingering;
  private final Predicate<HeapClass> counts;

  DefinedLifecycle(Arguments arguments) {
    this(
        arguments.context(),
        arguments.defined(DefinedProperty.DESTROYED),
        arguments.defined("host_activity"),
        arguments.defined("may_linger"),
        type -> true);
  }

  private DefinedLifecycle(
      Context context,
      DefinedProperty destroyed,
      DefinedProperty host,
      DefinedProperty lingering,
      Predicate<HeapClass> counts) {
    this.context = context;
    this.destroyed = destroyed;
    this.host = host;
    this.lingering = lingering;
    this.counts = counts;
  }

  /** The same rules, where no class loader is among {@link #allDestroyed}. */
  DefinedLifecycle withoutLoaders() {
    return new DefinedLifecycle(
        context, destroyed, host, lingering, type -> !type.isA("java.lang.ClassLoader"));
  }

  /** Whether the user has given a rule for a class of this dump. */
  boolean hasUsersRule() {
    return !context.snapshot().classes().where(destroyed.isDefinedByUserFor()).isEmpty();
  }

  boolean isKnownDestroyed(int id) {
    return Boolean.TRUE.equals(isDestroyed(id));
  }

  /** The classes that have a rule. */
  ClassSet classes() {
    return context.snapshot().classes().where(destroyed.isDefinedFor().and(counts));
  }

  @Override
  public NodeSet allDestroyed() {
    Reachability reachability = context.snapshot().reachability();
    Iterable<Ref> found =
        ObjectScan.where(
            context.objects(),
            classes(),
            id -> reachability.isReachable(id) && isKnownDestroyed(id));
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
  public boolean mayLinger(int id) {
    return context.values().isTrue(lingering.reader().apply(id));
  }

  @Override
  public boolean isSought(int id) {
    return context.seeksLeaksOf(context.objects().classOf(id));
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
