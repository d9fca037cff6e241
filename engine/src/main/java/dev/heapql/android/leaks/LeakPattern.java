package dev.heapql.android.leaks;

/**
 * The patterns that the form of a path tells, or whose fix has a form of its own. Rule files name
 * all others, and have the advice of each.
 */
final class LeakPattern {
  static final String STATIC_FIELD = "STATIC_FIELD";
  static final String FIELD = "FIELD";
  static final String INNER_CLASS = "INNER_CLASS";
  static final String LISTENER = "LISTENER";
  static final String RUNNING_THREAD = "RUNNING_THREAD";
  static final String EXECUTOR_TASK = "EXECUTOR_TASK";
  static final String THREAD_LOCAL = "THREAD_LOCAL";
  static final String JNI_GLOBAL = "JNI_GLOBAL";
  static final String BINDER_STUB = "BINDER_STUB";

  private LeakPattern() {}
}
