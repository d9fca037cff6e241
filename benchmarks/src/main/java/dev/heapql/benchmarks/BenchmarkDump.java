package dev.heapql.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.heapql.benchmarks.workload.Workload;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A dump to time cases on. If it is a workload's, it is written at this scale when missing. */
record BenchmarkDump(String name, Path file, @Nullable Workload workload, double scale) {
  /** From a workload's name, {@code sample}, or {@code NAME=FILE}. */
  static BenchmarkDump parse(String text, Path folder, double scale, Path root) {
    String[] parts = text.split("=", 2);
    if (parts.length == 2) {
      if (!Files.isRegularFile(Path.of(parts[1]))) {
        throw new IllegalArgumentException("there is no file " + parts[1]);
      }
      return new BenchmarkDump(parts[0], Path.of(parts[1]), null, 1);
    }
    if (text.equals("sample")) {
      return sample(root);
    }
    Workload workload =
        Stream.of(Workload.values())
            .filter(candidate -> candidate.label().equals(text))
            .findFirst()
            .orElseThrow(() -> new IllegalArgumentException("there is no workload " + text));
    return of(workload, scale, folder);
  }

  private static BenchmarkDump of(Workload workload, double scale, Path folder) {
    String name = workload.label();
    String suffix =
        scale == 1 ? "" : "-x" + BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString();
    return new BenchmarkDump(name, folder.resolve(name + suffix + ".hprof"), workload, scale);
  }

  /** The same workload at so many times the scale. */
  BenchmarkDump times(int factor) {
    if (workload == null) {
      throw new IllegalArgumentException("only a workload can be scaled, and " + name + " is none");
    }
    double larger = BigDecimal.valueOf(scale).multiply(BigDecimal.valueOf(factor)).doubleValue();
    return of(workload, larger, requireNonNull(file.getParent()));
  }

  /** Whether a case or clause that lists these names is about this dump. */
  boolean isAmong(List<String> names) {
    return names.contains("all")
        || names.contains(name)
        || (names.contains("workloads") && workload != null)
        || (names.contains("hotspot") && workload != null && workload != Workload.ART);
  }

  static BenchmarkDump sample(Path root) {
    return new BenchmarkDump("sample", root.resolve("examples/sample.hprof"), null, 1);
  }
}
