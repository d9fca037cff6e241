package dev.heapql.benchmarks;

import dev.heapql.benchmarks.Case.Mode;
import dev.heapql.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Times a plan's cases, one dump at a time. Each round runs S and then every case once, so that a
 * machine whose speed drifts slows both sides of a ratio alike.
 */
final class Rounds {
  /** For the work around the cases, which must not be cut short by a tight limit on those. */
  private static final Duration PATIENCE = Duration.ofHours(1);

  private final Plan plan;
  private final Scratch scratch;
  private final Commands commands;
  private final Path builtCache;
  private final Path emptyCache;

  Rounds(Plan plan, Scratch scratch) {
    this.plan = plan;
    this.scratch = scratch;
    commands = new Commands(plan, scratch);
    builtCache = scratch.resolve("built-cache");
    emptyCache = scratch.resolve("empty-cache");
  }

  void writeIfMissing(Dump dump) throws IOException, InterruptedException, RunFailure {
    Workload workload = dump.workload();
    if (workload != null && !Files.exists(dump.file())) {
      System.err.println("Writing " + dump.file());
      start(commands.write(workload, dump.file()), PATIENCE);
    }
  }

  /** Has the launcher build HeapQL and archive its classes now, and not within a timed run. */
  void prepareLauncher() throws IOException, InterruptedException {
    Case first = new Case("first run", List.of(), Mode.COLD, null, List.of(), "info()");
    try {
      start(commands.run(first, Dump.sample(plan.root()), emptyCache), PATIENCE);
    } catch (RunFailure failure) {
      System.err.println("The first run of heapql failed: " + failure.getMessage());
    }
    Scratch.delete(emptyCache);
  }

  Results time(Dump dump, List<Case> cases) throws IOException, InterruptedException {
    Results results = new Results(dump, Stream.concat(Stream.of(Case.S), cases.stream()).toList());
    buildIndex(results);
    for (int round = 1; round <= plan.repeats(); round++) {
      for (Case each : results.cases) {
        if (!results.failed(each)) {
          System.err.printf(
              "%s, round %d: %s (%s): ", dump.name(), round, each.name(), each.mode().label());
          timeOnce(results, each);
        }
      }
    }
    Scratch.delete(builtCache);
    return results;
  }

  /** This also brings the dump into the page cache, so that S does not pay for the disk. */
  private void buildIndex(Results results) throws IOException, InterruptedException {
    try {
      results.objects =
          (long) start(commands.index(results.dump, builtCache), PATIENCE).lastReported("objects");
    } catch (RunFailure failure) {
      System.err.println("Could not index " + results.dump.name() + ": " + failure.getMessage());
    }
  }

  private void timeOnce(Results results, Case each) throws IOException, InterruptedException {
    Path cache = each.mode().needsIndex() ? builtCache : emptyCache;
    try {
      Stopwatch run = start(commands.run(each, results.dump, cache), plan.timeout());
      double seconds = each.mode().timesItself() ? run.lastReported("time") / 1000 : run.seconds();
      results.add(each, run.measurement(seconds, Scratch.size(cache)));
      System.err.printf(Locale.ROOT, "%.3f s%n", seconds);
    } catch (RunFailure failure) {
      results.fail(each);
      System.err.println(failure.getMessage());
    }
    // At once, or the kernel would write this index to disk during the next case.
    Scratch.delete(emptyCache);
  }

  private Stopwatch start(ProcessBuilder command, Duration timeout)
      throws IOException, InterruptedException, RunFailure {
    return Stopwatch.run(command, scratch.resolve("errors.txt"), timeout);
  }
}
