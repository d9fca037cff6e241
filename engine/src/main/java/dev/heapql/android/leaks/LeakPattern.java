package dev.heapql.android.leaks;

/** The usual ways to leak, each with its usual fix. */
public enum LeakPattern {
  STATIC_FIELD(
      "A static field lives as long as the process. Clear it when the object's life ends, or keep something that lasts as long, such as the application context."),
  INNER_CLASS(
      "An inner class or lambda holds what it captures, its outer instance included. Make it static and give it only what it needs, or let go of it when its owner's life ends."),
  HANDLER_MESSAGE(
      "A queued message holds its Handler, callback and obj until it is due. Call removeCallbacksAndMessages(null) on the Handler when its owner's life ends."),
  RUNNING_THREAD(
      "A thread holds its task and its local variables until it ends. Stop it when its owner's life ends, or give it only the data that it needs."),
  EXECUTOR_TASK(
      "An executor holds a task until it has run, and a repeating one for ever. Cancel it, and remove it from the queue, when its owner's life ends."),
  RXJAVA_SUBSCRIPTION(
      "A source holds its observers until they are disposed. Keep the Disposable that subscribe() returns, and dispose of it when its owner's life ends."),
  LISTENER(
      "A listener was registered and never unregistered. Unregister it in the callback that mirrors the one that registers it."),
  THREAD_LOCAL(
      "A ThreadLocal's value lives as long as its thread. Call remove() in a finally block once the work is done."),
  JNI_GLOBAL(
      "Native code holds a global reference. Call DeleteGlobalRef when the object's life ends, or hold it with NewWeakGlobalRef."),
  BINDER_STUB(
      "A Binder lives until every other process has collected its proxy. Make it a static class, and clear its reference to its owner in onDestroy()."),
  OBJECT_ANIMATOR(
      "A running animator uses its target on every frame, so even a weak reference keeps it. Call cancel() when the view is detached."),
  FIELD(
      "An object that lives longer still holds this one. Clear the underlined field, or remove the entry, when its life ends.");

  private final String advice;

  LeakPattern(String advice) {
    this.advice = advice;
  }

  public String advice() {
    return advice;
  }
}
