package dev.heapql.model.collections;

import dev.heapql.model.collections.Containers.Entry;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The content of a collection that has a rule. A rule may not suit every state of its class, so
 * where a misfit could turn up among the entries, all are tried before any is said to be listable.
 */
final class RuledContent implements Content {
  /** Smaller collections are tried again each time, so that millions of them take no memory. */
  private static final int LEAST_WORK_TO_MEMOIZE = 256;

  /** So many entries show whether a built-in rule suits this version of its library. */
  private static final int SAMPLE = 256;

  private final int id;
  private final int depth;
  private final BoundRule rule;
  private final Reading reading;
  private final Content unchecked;
  private @Nullable Verdict verdict;

  /** What a pass over all the entries met. */
  record Verdict(@Nullable Misfit misfit, long count) {}

  private RuledContent(RecipeScope scope) {
    this.id = scope.owner();
    this.depth = scope.depth();
    this.rule = scope.rule();
    this.reading = scope.reading();
    this.unchecked = Reading.recipeOf(scope).read(scope);
  }

  static Content of(BoundRule rule, int id, int depth, Reading reading) {
    try {
      return new RuledContent(reading.enter(rule, id, depth));
    } catch (Misfit misfit) {
      return Content.unreadable(misfit.reason);
    }
  }

  @Override
  public boolean isListable() {
    return misfit() == null;
  }

  @Override
  public boolean seemsListable() {
    if (!rule.isBuiltIn || !reading.isLazy()) {
      return isListable();
    }
    try {
      reading.startPass();
      unchecked.cursor().skip(SAMPLE);
      return true;
    } catch (Misfit e) {
      return false;
    }
  }

  @Override
  public EntryCursor checked(Runnable onMisfit) {
    return guarded(unchecked::cursor, onMisfit);
  }

  @Override
  public Optional<Unreadable> whyUnreadable() {
    return Optional.ofNullable(misfit()).map(misfit -> misfit.reason);
  }

  /** The count that a library keeps is believed, as the JDK's is. A user's rule is held to it. */
  @Override
  public long size() {
    boolean isTried = verdict != null || !rule.isBuiltIn;
    Misfit misfit = isTried ? misfit() : null;
    if (misfit != null && !misfit.sizeHolds) {
      return -1;
    }
    try {
      reading.startPass();
      return unchecked.size();
    } catch (Misfit e) {
      return -1;
    }
  }

  @Override
  public boolean hasRandomAccess() {
    return unchecked.hasRandomAccess();
  }

  @Override
  public long capacity() {
    return unchecked.capacity();
  }

  @Override
  public EntryCursor cursor() {
    return checked(() -> {});
  }

  @Override
  public @Nullable Entry at(long index) {
    try {
      reading.startPass();
      return unchecked.at(index);
    } catch (Misfit e) {
      return null;
    }
  }

  @Override
  public Optional<Supplier<EntryCursor>> bucket(int hashCode) {
    return unchecked.bucket(hashCode).map(bucket -> () -> guarded(bucket, () -> {}));
  }

  @Override
  public Optional<Supplier<EntryCursor>> nodes() {
    return unchecked.nodes().map(nodes -> () -> guarded(nodes, () -> {}));
  }

  @Override
  public Optional<Content> groups() {
    return unchecked.groups().filter(groups -> isListable());
  }

  private EntryCursor guarded(Supplier<EntryCursor> start, Runnable onMisfit) {
    reading.startPass();
    return new EntryCursor() {
      private @Nullable EntryCursor cursor;

      @Override
      public @Nullable Entry next() {
        try {
          cursor = cursor == null ? start.get() : cursor;
          return cursor.next();
        } catch (Misfit e) {
          cursor = EMPTY;
          onMisfit.run();
          return null;
        }
      }
    };
  }

  private @Nullable Misfit misfit() {
    if (!reading.isLazy()) {
      return null;
    }
    if (verdict == null) {
      Map<Integer, Verdict> memo = reading.containers.verdicts;
      Verdict known = memo.get(id);
      verdict = known != null ? known : tryAll();
      // Deep inside other collections, the cause of a misfit may be the depth.
      boolean isFinal = reading.checksSubclasses && (depth == 0 || verdict.misfit() == null);
      if (isFinal && Math.max(verdict.count(), reading.work()) >= LEAST_WORK_TO_MEMOIZE) {
        memo.putIfAbsent(id, verdict);
      }
    }
    return verdict.misfit();
  }

  private Verdict tryAll() {
    try {
      reading.startPass();
      return new Verdict(null, unchecked.cursor().count());
    } catch (Misfit misfit) {
      return new Verdict(misfit, 0);
    }
  }
}
