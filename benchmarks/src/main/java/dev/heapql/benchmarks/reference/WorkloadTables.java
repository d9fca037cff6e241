package dev.heapql.benchmarks.reference;

import dev.heapql.benchmarks.workload.BuiltOrders;
import dev.heapql.benchmarks.workload.BuiltOrders.OrderFacts;
import dev.heapql.benchmarks.workload.Workload;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.duckdb.DuckDBAppender;

/** What a workload builds, known from running it again. No dump is read. */
public final class WorkloadTables {
  /** Only the workload's own classes have the same instances in every run. Lambdas' names vary. */
  private static final Pattern HISTOGRAM_LINE =
      Pattern.compile(
          "\\s*\\d+:\\s+(\\d+)\\s+(\\d+)\\s+(%s\\.(?!Workload|Scale|.*Lambda)\\S+).*"
              .formatted(Pattern.quote(Workload.class.getPackageName())));

  private WorkloadTables() {}

  public static ReferenceTable orders(double scale) {
    return new ReferenceTable(
        "orders",
        "id varchar, status varchar, closed boolean, email varchar, lines integer,"
            + " audited boolean, has_needle boolean",
        table -> {
          for (OrderFacts order : BuiltOrders.at(scale)) {
            table.beginRow().append(order.id()).append(order.status()).append(order.closed());
            table.append(order.email()).append(order.lines());
            table.append(order.audited()).append(order.hasNeedle()).endRow();
          }
        });
  }

  /** The workload's classes, from the histogram that a command prints. */
  public static ReferenceTable histogram(ProcessBuilder command) {
    return new ReferenceTable(
        "jvm_histogram",
        "class varchar, count bigint, shallow bigint",
        table -> readHistogram(command, table));
  }

  private static void readHistogram(ProcessBuilder command, DuckDBAppender table)
      throws IOException, SQLException {
    Process process = command.redirectError(Redirect.INHERIT).start();
    try (BufferedReader histogram = process.inputReader()) {
      for (String line : histogram.lines().toList()) {
        Matcher cells = HISTOGRAM_LINE.matcher(line);
        if (cells.matches()) {
          table.beginRow().append(cells.group(3));
          table.append(Long.parseLong(cells.group(1))).append(Long.parseLong(cells.group(2)));
          table.endRow();
        }
      }
    }
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException("the workload failed before it printed its histogram");
    }
  }
}
