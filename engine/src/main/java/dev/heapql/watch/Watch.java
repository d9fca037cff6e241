package dev.heapql.watch;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The watcher's only reference to an object. Its fields are how a query finds it in a dump. */
final class Watch extends WeakReference<Object> {
  /** Random rather than counted, as each class loader's copy of this class would count anew. */
  final long key = ThreadLocalRandom.current().nextLong(Long.MAX_VALUE);

  final String description;

  Watch(Object object, String description, @Nullable ReferenceQueue<Object> queue) {
    super(object, queue);
    this.description = description;
  }
}
