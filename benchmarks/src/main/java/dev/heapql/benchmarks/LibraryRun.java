package dev.heapql.benchmarks;

import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.HeapQlException;
import dev.heapql.Row;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.BiConsumer;

/** Runs a query through the library several times, and reports each as {@code --timing} does. */
public final class LibraryRun {
  private LibraryRun() {}

  /** Takes a dump, a cache folder, the number of runs and a query. */
  public static void main(String[] arguments) {
    time(arguments, (heap, query) -> heap.query(query).forEach(LibraryRun::readEveryCell));
  }

  /** Times any work on the heap and the text that the arguments of {@link #main} name. */
  public static void time(String[] arguments, BiConsumer<Heap, String> work) {
    try (Heap heap = open(arguments)) {
      for (int left = Integer.parseInt(arguments[2]); left > 0; left--) {
        long start = System.nanoTime();
        work.accept(heap, arguments[3]);
        System.err.printf(Locale.ROOT, "time: %.3f ms%n", (System.nanoTime() - start) / 1e6);
      }
    } catch (HeapQlException e) {
      System.err.println(e.getMessage());
      System.exit(1);
    }
  }

  static Heap open(String[] arguments) {
    HeapOptions options = HeapOptions.defaults().withCacheDirectory(Path.of(arguments[1]));
    return Heap.open(Path.of(arguments[0]), options);
  }

  private static void readEveryCell(Row row) {
    for (int column = 0; column < row.columns().size(); column++) {
      row.get(column);
    }
  }
}
