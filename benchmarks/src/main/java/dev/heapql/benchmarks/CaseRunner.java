package dev.heapql.benchmarks;

import dev.heapql.benchmarks.BenchmarkCase.Mode;
import dev.heapql.benchmarks.workload.Workload;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * Times the chosen cases, one dump at a time. Each round runs every case once in each build, so
 * that a machine whose speed drifts slows both sides of a ratio alike.
 */
final class CaseRunner {
  /** For the work around the cases, which must not be cut short by a tight limit on those. */
  private static final Duration SETUP_TIMEOUT = Duration.ofHours(1);

  private final BenchmarkOptions options;
  private final WorkFolder work;

  CaseRunner(BenchmarkOptions options, WorkFolder work) {
    this.options = options;
    this.work = work;
  }

  void writeIfMissing(BenchmarkDump dump) throws IOException, InterruptedException, RunFailure {
    Workload workload = dump.workload();
    if (workload == Workload.SPRING) {
      // Even if the dump is there, as a check may run the workload again.
      setUp(ShopBuild.ofCheckout(options.root()).command());
    }
    if (workload != null && !Files.exists(dump.file())) {
      System.err.println("Writing " + dump.file());
      setUp(JavaCommands.dump(options.root(), workload, dump.scale(), dump.file()));
    }
  }

  /** Builds HeapQL, and has each launcher archive its classes now and not within a timed run. */
  void prepareBuilds() throws IOException, InterruptedException, RunFailure {
    setUp(new ProcessBuilder(options.root().resolve("heapql").toString(), "--version"));
    for (HeapQlBuild build : options.builds()) {
      setUp(new ProcessBuilder(build.launcher().toString(), "--version"));
    }
  }

  /** The timings of each build, in the order of {@link BenchmarkOptions#builds}. */
  List<CaseTimings> time(BenchmarkDump dump, List<BenchmarkCase> cases)
      throws IOException, InterruptedException, SQLException {
    List<CaseTimings> timings =
        options.builds().stream().map(build -> new CaseTimings(build, dump, cases)).toList();
    for (CaseTimings ofBuild : timings) {
      buildIndex(ofBuild);
    }
    try (DumpTruth truth = new DumpTruth(options, dump, builtCache(timings.get(0)), work)) {
      List<CaseTimings> turns = new ArrayList<>(timings);
      for (int round = 1; round <= options.repeats(); round++) {
        for (BenchmarkCase each : cases) {
          for (CaseTimings ofBuild : turns) {
            timeUnlessFailed(ofBuild, each, truth, round);
          }
        }
        // Neither build always runs in the other's wake.
        Collections.reverse(turns);
      }
    }
    for (CaseTimings ofBuild : timings) {
      WorkFolder.delete(builtCache(ofBuild));
    }
    return timings;
  }

  /**
   * When scaling, it only counts the objects: the whole index would crowd the dump out of memory.
   */
  private void buildIndex(CaseTimings timings) throws IOException, InterruptedException {
    try {
      boolean whole = !options.scaling();
      ProcessBuilder index = commands(timings, builtCache(timings)).index(whole);
      timings.objects = (long) setUp(index).lastReported("objects");
      timings.indexBytes = whole ? WorkFolder.size(builtCache(timings)) : 0;
    } catch (RunFailure failure) {
      System.err.println("Could not index " + timings.dump.name() + ": " + failure.getMessage());
    }
  }

  private void timeUnlessFailed(CaseTimings timings, BenchmarkCase each, DumpTruth truth, int round)
      throws IOException, InterruptedException {
    if (timings.failed(each)) {
      return;
    }
    String build = options.builds().size() > 1 ? ", " + timings.build.name() + " build" : "";
    System.err.printf(
        "%s, round %d: %s (%s%s): ",
        timings.dump.name(), round, each.name(), each.mode().label(), build);
    try {
      Measurement measurement = timeOnce(timings, each, truth);
      timings.add(each, measurement);
      System.err.printf(Locale.ROOT, "%.3f s%n", measurement.seconds());
    } catch (RunFailure failure) {
      timings.fail(each);
      System.err.println(failure.getMessage());
    }
    // At once, or the kernel would write a new index or a long answer to disk during the next case.
    work.endRun();
  }

  private Measurement timeOnce(CaseTimings timings, BenchmarkCase each, DumpTruth truth)
      throws IOException, InterruptedException, RunFailure {
    Mode mode = each.mode();
    Path cache = mode.needsIndex() ? builtCache(timings) : work.forThisRun("cache");
    int runs = mode.repeats() ? options.warmUps() + 1 : 1;
    ProcessBuilder command = commands(timings, cache).run(each, truth.queryOf(each), runs);
    if (!mode.needsIndex()) {
      // Into the page cache, so that no run pays for the disk.
      Files.copy(timings.dump.file(), OutputStream.nullOutputStream());
    }
    TimedProcess process = TimedProcess.run(command, work.messages(), options.timeout());
    if (mode.isInTerminal()) {
      process.requireNoErrorMessage();
    }
    double seconds = mode.timesItself() ? process.lastReported("time") / 1000 : process.seconds();

    AnswerFile answer = new AnswerFile(work.answer());
    answer.keepOneOf(mode.printsEachRun() && !timings.build.isLibraryOnly() ? runs : 1);
    long checksum = answer.checksum();
    truth.check(each, answer.path(), checksum);

    // In a terminal, the process that was watched is not HeapQL's.
    Measurement.Memory memory = mode.isInTerminal() ? Measurement.Memory.UNKNOWN : process.memory();
    PassTimes profile = mode == Mode.SAMPLED ? process.profile() : PassTimes.NONE;
    return new Measurement(seconds, memory, WorkFolder.size(cache), checksum, profile);
  }

  private CaseCommands commands(CaseTimings timings, Path cache) {
    return new CaseCommands(timings.build, timings.dump, cache, work);
  }

  private Path builtCache(CaseTimings timings) {
    return work.resolve(timings.build.name() + "-cache");
  }

  private TimedProcess setUp(ProcessBuilder command)
      throws IOException, InterruptedException, RunFailure {
    command.redirectOutput(ProcessBuilder.Redirect.DISCARD);
    TimedProcess process = TimedProcess.run(command, work.messages(), SETUP_TIMEOUT);
    work.endRun();
    return process;
  }
}
