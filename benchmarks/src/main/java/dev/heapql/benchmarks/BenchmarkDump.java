package dev.heapql.benchmarks;

import dev.heapql.benchmarks.workload.Workload;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A dump to time cases on. If it is a workload's, it is written when missing. */
record BenchmarkDump(String name, Path file, @Nullable Workload workload) {
  /** From a workload's name, {@code sample}, or {@code NAME=FILE}. */
  static BenchmarkDump parse(String text, Path folder, double scale, Path root) {
    String[] parts = text.split("=", 2);
    if (parts.length == 2) {
      if (!Files.isRegularFile(Path.of(parts[1]))) {
        throw new IllegalArgumentException("there is no file " + parts[1]);
      }
      return new BenchmarkDump(parts[0], Path.of(parts[1]), null);
    }
    if (text.equals("sample")) {
      return sample(root);
    }
    Workload workload =
        Stream.of(Workload.values())
            .filter(candidate -> candidate.label().equals(text))
            .findFirst()
            .orElseThrow(() -> new IllegalArgumentException("there is no workload " + text));
    String suffix =
        scale == 1 ? "" : "-x" + BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString();
    return new BenchmarkDump(text, folder.resolve(text + suffix + ".hprof"), workload);
  }

  /** Whether a case or clause that lists these names is about this dump. */
  boolean isAmong(List<String> names) {
    return names.contains("all")
        || names.contains(name)
        || (names.contains("workloads") && workload != null);
  }

  static BenchmarkDump sample(Path root) {
    return new BenchmarkDump("sample", root.resolve("examples/sample.hprof"), null);
  }
}
