package dev.heapql.model.threads;

import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.work.Job;
import dev.heapql.work.Lazy;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Where objects were allocated, which a dump records only if that was being tracked. */
public final class AllocationSites {
  private final Snapshot snapshot;
  private final HeapObjects objects;
  private final Map<Integer, Optional<String>> byTrace = new ConcurrentHashMap<>();
  private final Lazy<Boolean> recorded = new Lazy<>(this::findAny);

  private AllocationSites(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
  }

  public static AllocationSites of(Snapshot snapshot) {
    return snapshot.part(AllocationSites.class, AllocationSites::new);
  }

  /** The innermost call at the allocation of an object, if the dump records it. */
  public @Nullable String siteOf(int id) {
    return byTrace.computeIfAbsent(objects.allocationTrace(id), this::innermostCall).orElse(null);
  }

  /** Whether any object has a site. */
  public boolean areRecorded() {
    return recorded.get();
  }

  private boolean findAny() {
    for (int id = 0; id < objects.count(); id++) {
      Job.checkpoint(id);
      if (siteOf(id) != null) {
        return true;
      }
    }
    return false;
  }

  private Optional<String> innermostCall(int traceSerial) {
    return snapshot.catalog().stackTrace(traceSerial).stream()
        .findFirst()
        .map(Threads.of(snapshot)::asInSource)
        .map(Threads::format);
  }
}
