package dev.heapql.query.ir;

import dev.heapql.query.memory.MemoryLimits;
import dev.heapql.work.Job;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A defined property that is being worked out for an object, perhaps on behalf of another.
 *
 * <p>A property that uses itself memoizes its values, or objects that share their children would
 * take exponential time. The memo lasts for one outermost call, so no answer depends on the rows
 * before it.
 */
public final class PropertyCall {
  private final Object definition;
  private final int object;
  private final int depth;
  private final @Nullable PropertyCall caller;
  private final PropertyCall outermost;

  /** Only the outermost call has one, from the first recursion on. */
  private @Nullable Recursion recursion;

  private record Key(Object definition, int object) {}

  private static final class Recursion {
    final Map<Key, Optional<Object>> values = new ConcurrentHashMap<>();
    final AtomicLong cycles = new AtomicLong();
  }

  public PropertyCall(Object definition, int object, @Nullable PropertyCall caller) {
    this.definition = definition;
    this.object = object;
    this.caller = caller;
    this.depth = caller == null ? 1 : caller.depth + 1;
    this.outermost = caller == null ? this : caller.outermost;
  }

  /** The number of calls in progress, this one included. */
  public int depth() {
    return depth;
  }

  /** The value of the body for the object; null where the property meets itself in a cycle. */
  public @Nullable Object evaluate(Supplier<@Nullable Object> body) {
    boolean isRecursive = false;
    for (PropertyCall active = caller; active != null; active = active.caller) {
      if (active.definition == definition && active.object == object) {
        outermost.recursion().cycles.incrementAndGet();
        return null;
      }
      isRecursive |= active.definition == definition;
    }
    return isRecursive ? memoized(body, outermost.recursion()) : body.get();
  }

  private @Nullable Object memoized(Supplier<@Nullable Object> body, Recursion shared) {
    Job.checkpoint();
    Key key = new Key(definition, object);
    Optional<Object> known = shared.values.get(key);
    if (known != null) {
      return known.orElse(null);
    }
    long cyclesBefore = shared.cycles.get();
    Object value = body.get();
    // A value that met a cycle depends on the calls in progress, and holds for no other way here.
    if (shared.cycles.get() == cyclesBefore) {
      MemoryLimits.checkObjects(shared.values.size());
      shared.values.put(key, Optional.ofNullable(value));
    }
    return value;
  }

  private synchronized Recursion recursion() {
    if (recursion == null) {
      recursion = new Recursion();
    }
    return recursion;
  }
}
