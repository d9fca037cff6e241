package dev.heapql.android.leaks;

import org.jspecify.annotations.Nullable;

/**
 * What rule files say of the objects on a leak's path. docs/rules.md#leak-rules describes each
 * rule.
 */
public interface LeakRules {
  /**
   * The pattern of a mechanism, such as a queued message, or null if the object is none.
   *
   * @param field by which the path leaves the object
   * @param leaking the first leaking object on the path
   */
  @Nullable String patternOf(int id, String field, int leaking);

  /** Whether a mechanism has begun and not yet finished. Null if no rule tells. */
  @Nullable Boolean isActive(int id);

  default boolean isInactive(int id) {
    return Boolean.FALSE.equals(isActive(id));
  }

  /** What one cancels to end a mechanism, such as a coroutine's Job. By default it is itself. */
  int handleOf(int id);

  String adviceFor(String pattern);

  /** What a mechanism advises in place of its pattern, if anything. */
  @Nullable String adviceOf(int id);

  /** A line to show under the object in a trace, if any. */
  @Nullable String labelOf(int id);

  /** Whether the object is meant to be in memory. Null if no rule tells. */
  @Nullable Boolean isRightlyAlive(int id);

  /** Whether its class has such a rule, so that not being destroyed is no sign of that. */
  boolean knowsIfRightlyAlive(int id);

  /** Whether a provider of dependencies has this object as its one shared instance. */
  boolean sharesInstance(int provider, int id);
}
