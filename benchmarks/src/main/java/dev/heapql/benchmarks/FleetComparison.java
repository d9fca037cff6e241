package dev.heapql.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Ranks the leaks of many copies of a dump with {@code each(…)}, and with a run for each copy. */
final class FleetComparison implements Scenario {
  private static final int DUMPS = 200;
  private static final int DAMAGED = 3;
  private static final String ONE = "select signature from leaks() group by 1";
  private static final String ALL =
      "select signature, count(distinct dump) n from each(leaks()) group by 1 order by 1";

  @Override
  public String time(BenchmarkDump dump, BenchmarkOptions options, WorkFolder work)
      throws IOException, InterruptedException, RunFailure {
    Path fleet = work.resolve("fleet");
    List<Path> files = copy(dump.file(), fleet);
    Map<String, Integer> dumpsBySignature = new TreeMap<>();
    double separately = 0;
    for (Path file : files) {
      separately += run(file, ONE, options, work).seconds();
      rows(work).forEach(signature -> dumpsBySignature.merge(signature, 1, Integer::sum));
    }
    WorkFolder.delete(work.resolve("fleet-cache"));
    TimedProcess tenth = run(fleet.resolve("0"), ALL, options, work);
    WorkFolder.delete(work.resolve("fleet-cache"));
    TimedProcess whole = run(fleet, ALL, options, work);
    List<String> expected =
        dumpsBySignature.entrySet().stream()
            .map(row -> row.getKey() + "\t" + row.getValue())
            .toList();
    if (expected.isEmpty() || !rows(work).equals(expected)) {
      throw new RunFailure("each() gave " + rows(work) + ", and the separate runs " + expected);
    }
    WorkFolder.delete(fleet);
    return String.format(
        Locale.ROOT,
        """
        ### %d copies of %s, %d of them cut short

        | Separate runs, s | each(), s | Ratio | Peak anonymous MB | The same for a tenth of them |
        |--:|--:|--:|--:|--:|
        | %.1f | %.1f | %.3f | %d | %d |
        """,
        DUMPS,
        dump.name(),
        DAMAGED,
        separately,
        whole.seconds(),
        whole.seconds() / separately,
        whole.memory().anonymousBytes() >> 20,
        tenth.memory().anonymousBytes() >> 20);
  }

  private static List<Path> copy(Path dump, Path fleet) throws IOException {
    byte[] whole = Files.readAllBytes(dump);
    List<Path> files = new ArrayList<>();
    for (int i = 0; i < DUMPS; i++) {
      Path folder = Files.createDirectories(fleet.resolve(Integer.toString(i % 10)));
      files.add(
          Files.write(
              folder.resolve(i + ".hprof"),
              i < DAMAGED ? Arrays.copyOf(whole, whole.length - whole.length / (10 + i)) : whole));
    }
    return files;
  }

  private static TimedProcess run(
      Path dumps, String query, BenchmarkOptions options, WorkFolder work)
      throws IOException, InterruptedException, RunFailure {
    ProcessBuilder command =
        new ProcessBuilder(
            options.builds().get(0).launcher().toString(),
            dumps.toString(),
            "--cache-dir",
            work.resolve("fleet-cache").toString(),
            "--no-startup-file",
            "--format",
            "tsv",
            "-e",
            query);
    return TimedProcess.run(
        command.redirectOutput(work.resolve("fleet.tsv").toFile()),
        work.resolve("fleet.log"),
        options.timeout());
  }

  private static List<String> rows(WorkFolder work) throws IOException {
    return Files.readAllLines(work.resolve("fleet.tsv")).stream().skip(1).toList();
  }
}
