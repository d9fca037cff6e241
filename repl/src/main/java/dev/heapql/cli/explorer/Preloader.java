package dev.heapql.cli.explorer;

import dev.heapql.Heap;
import dev.heapql.HeapQlException;
import dev.heapql.Row;
import dev.heapql.cli.page.Destination;
import dev.heapql.cli.page.Section;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.Indexer;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.RejectedExecutionException;

/**
 * Writes the views of the menu once the index is built, while the user reads the first. Each reads
 * the whole heap, and would keep a click waiting.
 */
record Preloader(Heap heap, Indexer indexer, SectionCache sections) implements Runnable {
  private static final Duration FOR_EVER = Duration.ofDays(365);

  @Override
  public void run() {
    try {
      indexer.awaitEnd();
      preload(Overview.FINDINGS.url());
      // Any object will do to load and compile the code that all their pages run.
      for (Row largest : heap.query("select o.@address address from dominators() o limit 1")) {
        preload(ExplorerMedium.urlOf(new Destination.OfObject(largest.getLong("address"))));
      }
      for (Overview view : Overview.values()) {
        preload(view.url());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (RejectedExecutionException closed) {
      // The explorer has been closed.
    } catch (Failure | HeapQlException e) {
      // The user who opens that page will meet the same fault, and be told of it.
    }
  }

  private void preload(Url url) throws InterruptedException {
    PagePlan plan = SiteMap.planOf(url).orElseThrow();
    for (PagePlan.Part part : plan.parts()) {
      try (SectionCache.Pending pending = sections.open(plan, part)) {
        Optional<Section> unused = pending.await(FOR_EVER);
      }
    }
  }
}
