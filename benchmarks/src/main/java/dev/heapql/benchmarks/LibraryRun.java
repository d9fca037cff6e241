package dev.heapql.benchmarks;

import dev.heapql.Column;
import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.HeapQlException;
import dev.heapql.Result;
import dev.heapql.Row;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Runs a query through the library several times, and reports each as {@code --timing} does. It
 * also runs on other builds' jars, so it uses nothing but the public API.
 */
public final class LibraryRun {
  private LibraryRun() {}

  /** What one run read. */
  public record Answer(List<Column> columns, List<@Nullable Object[]> rows) {}

  /** Takes a dump, a cache folder, the number of runs and a query. */
  public static void main(String[] arguments) {
    time(arguments, HeapOptions.defaults());
  }

  static void time(String[] arguments, HeapOptions options) {
    time(arguments, options, (heap, query) -> readEveryCell(heap.query(query)));
  }

  /**
   * Times any work on the heap and the text that the arguments of {@link #main} name, and then
   * prints the last run's answer as CSV.
   */
  public static void time(String[] arguments, BiFunction<Heap, String, Answer> work) {
    time(arguments, HeapOptions.defaults(), work);
  }

  private static void time(
      String[] arguments, HeapOptions options, BiFunction<Heap, String, Answer> work) {
    try (Heap heap = open(arguments, options)) {
      for (int left = Integer.parseInt(arguments[2]); left > 0; left--) {
        long start = System.nanoTime();
        Answer answer = work.apply(heap, arguments[3]);
        System.err.printf(Locale.ROOT, "time: %.3f ms%n", (System.nanoTime() - start) / 1e6);
        if (left == 1) {
          print(answer);
        }
      }
    } catch (HeapQlException e) {
      System.err.println(e.getMessage());
      System.exit(1);
    }
  }

  static Heap open(String[] arguments, HeapOptions options) {
    return Heap.open(Path.of(arguments[0]), options.withCacheDirectory(Path.of(arguments[1])));
  }

  private static Answer readEveryCell(Result result) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (Row row : result) {
      @Nullable Object[] cells = new Object[row.columns().size()];
      for (int column = 0; column < cells.length; column++) {
        cells[column] = row.get(column);
      }
      rows.add(cells);
    }
    return new Answer(result.columns(), rows);
  }

  private static void print(Answer answer) {
    PrintWriter out = new PrintWriter(System.out, false, StandardCharsets.UTF_8);
    out.print(csvLine(answer.columns().stream().map(Column::name).toArray()));
    answer.rows().forEach(row -> out.print(csvLine(row)));
    out.flush();
  }

  private static String csvLine(@Nullable Object[] cells) {
    StringJoiner line = new StringJoiner(",", "", "\n");
    for (Object cell : cells) {
      line.add(cell == null ? "" : '"' + cell.toString().replace("\"", "\"\"") + '"');
    }
    return line.toString();
  }
}
