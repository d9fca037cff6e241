package dev.heapql.cli.explorer;

import static java.util.Objects.requireNonNull;

import dev.heapql.Heap;
import dev.heapql.Result;
import dev.heapql.cli.page.Section;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/**
 * Writes sections on threads of its own, and keeps the latest, as a dump never changes. Readers of
 * one section share the work, which stops when the last of them leaves.
 */
final class SectionCache {
  private static final int MOST_SECTIONS = 400;
  private static final String PART = "#";

  private final Heap heap;
  private final Duration timeout;
  private final ExecutorService workers;

  /** The least recently read first. Guarded by this. */
  private final Map<Url, Pending> entries = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);

  SectionCache(Heap heap, Duration timeout, ExecutorService workers) {
    this.heap = heap;
    this.timeout = timeout;
    this.workers = workers;
  }

  /** A section that is written or under way. Each reader closes it once. */
  final class Pending implements AutoCloseable {
    private final Url url;
    private final Deadline deadline = new Deadline(timeout);
    private final CompletableFuture<Section> section = new CompletableFuture<>();

    /** Guarded by the cache. */
    private int readers;

    private Pending(Url url) {
      this.url = url;
    }

    /** The views of the menu take longest to write, and the reader keeps coming back to them. */
    private boolean mayBeDropped() {
      return !url.parameters().keySet().equals(Set.of(PART));
    }

    /**
     * The section, if it is ready within some time.
     *
     * @throws Failure if it cannot be made
     */
    Optional<Section> await(Duration wait) throws InterruptedException {
      try {
        return Optional.of(section.get(wait.toMillis(), TimeUnit.MILLISECONDS));
      } catch (TimeoutException e) {
        return Optional.empty();
      } catch (ExecutionException e) {
        throw deadline.explain(requireNonNull(e.getCause()));
      }
    }

    @Override
    public void close() {
      leave(this);
    }
  }

  synchronized Pending open(PagePlan plan, PagePlan.Part part) {
    Pending entry =
        entries.computeIfAbsent(plan.url().with(PART, part.id()), key -> start(key, plan, part));
    entry.readers++;
    if (entries.size() > MOST_SECTIONS) {
      entries.values().stream()
          .filter(Pending::mayBeDropped)
          .findFirst()
          .ifPresent(oldest -> entries.remove(oldest.url));
    }
    return entry;
  }

  private Pending start(Url key, PagePlan plan, PagePlan.Part part) {
    Pending entry = new Pending(key);
    entry.section.completeAsync(() -> write(plan, part, entry.deadline), workers);
    return entry;
  }

  /** What the user defines stays in a session of its own, and so changes no other page. */
  private Section write(PagePlan plan, PagePlan.Part part, Deadline deadline) {
    Function<String, Result> engine =
        query -> deadline.run(plan.isTyped() ? heap.newSession() : heap, query);
    Section section = new Section(part.id(), part.title(), engine, new ExplorerMedium());
    part.writer().accept(section);
    return section;
  }

  private synchronized void leave(Pending entry) {
    boolean isWritten = entry.section.isDone() && !entry.section.isCompletedExceptionally();
    if (--entry.readers == 0 && !isWritten) {
      entry.deadline.cancel();
      entries.remove(entry.url, entry);
    }
  }
}
