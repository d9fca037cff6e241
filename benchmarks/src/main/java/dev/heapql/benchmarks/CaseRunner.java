package dev.heapql.benchmarks;

import dev.heapql.benchmarks.BenchmarkCase.Mode;
import dev.heapql.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Times the chosen cases, one dump at a time. Each round runs S and then every case once, so that a
 * machine whose speed drifts slows both sides of a ratio alike.
 */
final class CaseRunner {
  /** For the work around the cases, which must not be cut short by a tight limit on those. */
  private static final Duration PATIENCE = Duration.ofHours(1);

  private final BenchmarkOptions options;
  private final WorkFolder work;
  private final CaseCommands commands;
  private final Path builtCache;
  private final Path emptyCache;

  CaseRunner(BenchmarkOptions options, WorkFolder work) {
    this.options = options;
    this.work = work;
    commands = new CaseCommands(options, work);
    builtCache = work.resolve("built-cache");
    emptyCache = work.resolve("empty-cache");
  }

  void writeIfMissing(BenchmarkDump dump) throws IOException, InterruptedException, RunFailure {
    Workload workload = dump.workload();
    if (workload != null && !Files.exists(dump.file())) {
      System.err.println("Writing " + dump.file());
      start(commands.write(workload, dump.file()), PATIENCE);
    }
  }

  /** Has the launcher build HeapQL and archive its classes now, and not within a timed run. */
  void prepareLauncher() throws IOException, InterruptedException {
    BenchmarkCase first =
        new BenchmarkCase(
            "first run", List.of(), Mode.COLD, null, List.of(), "info()", Expectation.NONE);
    try {
      start(commands.run(first, BenchmarkDump.sample(options.root()), emptyCache), PATIENCE);
    } catch (RunFailure failure) {
      System.err.println("The first run of heapql failed: " + failure.getMessage());
    }
    WorkFolder.delete(emptyCache);
  }

  CaseTimings time(BenchmarkDump dump, List<BenchmarkCase> cases)
      throws IOException, InterruptedException {
    CaseTimings results =
        new CaseTimings(dump, Stream.concat(Stream.of(BenchmarkCase.S), cases.stream()).toList());
    buildIndex(results);
    for (int round = 1; round <= options.repeats(); round++) {
      for (BenchmarkCase each : results.cases) {
        if (!results.failed(each)) {
          System.err.printf(
              "%s, round %d: %s (%s): ", dump.name(), round, each.name(), each.mode().label());
          timeOnce(results, each);
        }
      }
    }
    WorkFolder.delete(builtCache);
    return results;
  }

  /** This also brings the dump into the page cache, so that S does not pay for the disk. */
  private void buildIndex(CaseTimings results) throws IOException, InterruptedException {
    try {
      results.objects =
          (long) start(commands.index(results.dump, builtCache), PATIENCE).lastReported("objects");
    } catch (RunFailure failure) {
      System.err.println("Could not index " + results.dump.name() + ": " + failure.getMessage());
    }
  }

  private void timeOnce(CaseTimings results, BenchmarkCase each)
      throws IOException, InterruptedException {
    Path cache = each.mode().needsIndex() ? builtCache : emptyCache;
    try {
      TimedProcess run = start(commands.run(each, results.dump, cache), options.timeout());
      double seconds = each.mode().timesItself() ? run.lastReported("time") / 1000 : run.seconds();
      results.add(each, run.measurement(seconds, WorkFolder.size(cache)));
      System.err.printf(Locale.ROOT, "%.3f s%n", seconds);
    } catch (RunFailure failure) {
      results.fail(each);
      System.err.println(failure.getMessage());
    }
    // At once, or the kernel would write this index to disk during the next case.
    WorkFolder.delete(emptyCache);
  }

  private TimedProcess start(ProcessBuilder command, Duration timeout)
      throws IOException, InterruptedException, RunFailure {
    return TimedProcess.run(command, work.resolve("errors.txt"), timeout);
  }
}
