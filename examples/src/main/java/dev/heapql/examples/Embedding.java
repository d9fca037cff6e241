package dev.heapql.examples;

import dev.heapql.Cancellation;
import dev.heapql.ColumnVector;
import dev.heapql.Heap;
import dev.heapql.HeapObject;
import dev.heapql.HeapOptions;
import dev.heapql.HeapQlException;
import dev.heapql.Query;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.RowBatch;
import dev.heapql.Session;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A tour of the library, on the sample dump. The manual quotes it. */
public final class Embedding {
  private final PrintStream out;

  Embedding(PrintStream out) {
    this.out = out;
  }

  /** Takes the path of {@code sample.hprof}. */
  public static void main(String[] arguments) {
    new Embedding(System.out).tour(Path.of(arguments[0]));
  }

  void tour(Path dump) {
    printLeaks(dump);
    HeapOptions options = HeapOptions.defaults().withThreads(2).withProgress(this::showProgress);
    try (Heap heap = Heap.open(dump, options)) {
      useParameters(heap);
      readObjects(heap);
      readBatches(heap);
      defineFunction(heap);
      queryWithTimeout(heap);
      explainError(heap);
    }
    useExtension(dump);
  }

  private void useExtension(Path dump) {
    HeapOptions options = HeapOptions.defaults().withExtensions(List.of(new ShopExtension()));
    try (Heap heap = Heap.open(dump, options)) {
      heap.query("select distinct domain_of(email) extended from Customer").forEach(out::println);
      heap.query("select joined(id) big from big_orders(10000)").forEach(out::println);
      heap.query("select count(*) images from ImageCache c, entries(c)").forEach(out::println);
    }
  }

  private void printLeaks(Path dump) {
    try (Heap heap = Heap.open(dump)) {
      Result leaks = heap.query("paths to instances(Activity where destroyed)");
      for (Row row : leaks) {
        out.println(row.getPath("steps"));
      }
      leaks.notes().forEach(out::println);
    }
  }

  private void useParameters(Heap heap) {
    Query count = heap.prepare("select count(*) n from Order where status = $status");
    for (String status : List.of("NEW", "PAID")) {
      Row row = count.with("status", status).run().toList().get(0);
      out.println(status + ": " + row.getLong("n"));
    }
  }

  private void readObjects(Heap heap) {
    for (Row row : heap.query("Order order by total desc limit 1")) {
      HeapObject order = row.object().orElseThrow();
      out.println(order.get("id") + " retains " + order.retainedSize() + " bytes");
    }
  }

  private void readBatches(Heap heap) {
    long[] objectsByPowerOfTwo = new long[Long.SIZE];
    for (RowBatch batch : heap.query("select shallow from objects()").batches()) {
      ColumnVector sizes = batch.column(0);
      for (int row = 0; row < batch.size(); row++) {
        objectsByPowerOfTwo[Long.SIZE - Long.numberOfLeadingZeros(sizes.getLong(row))]++;
      }
    }
    out.println(objectsByPowerOfTwo[5] + " objects have from 16 to 31 bytes");
  }

  private void defineFunction(Heap heap) {
    Session session = heap.newSession();
    session.define("domain", arguments -> String.valueOf(arguments.get(0)).replaceFirst(".*@", ""));
    session.query("select distinct domain(email) d from Customer").forEach(out::println);
  }

  private void queryWithTimeout(Heap heap) {
    Cancellation cancellation = new Cancellation();
    CompletableFuture.delayedExecutor(30, TimeUnit.SECONDS).execute(cancellation::cancel);
    heap.prepare("histogram() limit 3").with(cancellation).run().forEach(out::println);
  }

  private void explainError(Heap heap) {
    try {
      heap.query("select totl from Order");
    } catch (HeapQlException e) {
      out.println(e.code() + " " + e.render());
    }
  }

  private void showProgress(String stage, double fraction) {
    if (fraction == 1) {
      out.println("indexed " + stage);
    }
  }
}
