package dev.heapql.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.cli.ParseException;

/**
 * What {@code benchmarks/run} starts. Exits with 1 if a case failed or gave a wrong answer, and 2
 * on a wrong call.
 */
public final class BenchmarkMain {
  private static final int SCALING_FACTOR = 10;

  private BenchmarkMain() {}

  /** Takes the arguments of {@link BenchmarkOptions#USAGE}. */
  public static void main(String[] arguments) throws InterruptedException {
    if (arguments.length == 0 || List.of(arguments).contains("--help")) {
      System.out.print(BenchmarkOptions.USAGE);
      return;
    }
    try {
      BenchmarkOptions options =
          BenchmarkOptions.parse(Path.of(System.getProperty("heapql.root", ".")), arguments);
      System.exit(run(options, arguments) ? 0 : 1);
    } catch (ParseException | IllegalArgumentException | RunFailure e) {
      System.err.println("error: " + e.getMessage());
      System.exit(2);
    } catch (IOException | SQLException e) {
      System.err.println("error: " + e);
      System.exit(2);
    }
  }

  private static boolean run(BenchmarkOptions options, String[] arguments)
      throws IOException, InterruptedException, RunFailure, SQLException {
    try (WorkFolder work = new WorkFolder(options.folder())) {
      CaseRunner runner = new CaseRunner(options, work);
      for (BenchmarkDump dump : options.dumps()) {
        runner.writeIfMissing(dump);
        if (options.scaling()) {
          runner.writeIfMissing(dump.times(SCALING_FACTOR));
        }
      }
      if (options.repeats() == 0) {
        return true;
      }
      System.out.println(TimingTables.machine(options));
      runner.prepareBuilds();
      if (options.besideDuckDb()) {
        ProcessBuilder comparison = JavaCommands.compareWithDuckDb(options, arguments);
        return comparison.inheritIO().start().waitFor() == 0;
      }
      if (options.scenario().isPresent()) {
        for (BenchmarkDump dump : options.dumps()) {
          System.out.println(options.scenario().get().time(dump, options, work));
        }
        return true;
      }
      return timeEachDump(options, runner);
    }
  }

  private static boolean timeEachDump(BenchmarkOptions options, CaseRunner runner)
      throws IOException, InterruptedException, SQLException {
    boolean allPassed = true;
    for (BenchmarkDump dump : options.dumps()) {
      if (!options.casesOn(dump).isEmpty()) {
        allPassed &= timeAndPrint(options, runner, dump);
      }
    }
    return allPassed;
  }

  /** Returns whether the cases passed. */
  private static boolean timeAndPrint(
      BenchmarkOptions options, CaseRunner runner, BenchmarkDump dump)
      throws IOException, InterruptedException, SQLException {
    List<BenchmarkCase> cases = options.casesOn(dump);
    if (options.scaling()) {
      List<CaseTimings> small = runner.time(dump, cases);
      List<CaseTimings> large = runner.time(dump.times(SCALING_FACTOR), cases);
      for (int build = 0; build < small.size(); build++) {
        System.out.println(ScalingTable.of(small.get(build), large.get(build)));
      }
      return passed(small) && passed(large);
    }
    if (options.builds().size() > 1) {
      List<CaseTimings> timings = runner.time(dump, cases);
      System.out.println(BuildRatioTable.of(timings.get(0), timings.get(1)));
      return passed(timings);
    }
    List<BenchmarkCase> withYardstick =
        Stream.concat(Stream.of(BenchmarkCase.S), cases.stream()).toList();
    List<CaseTimings> timings = runner.time(dump, withYardstick);
    System.out.println(TimingTables.of(timings.get(0), options.ranked()));
    return passed(timings);
  }

  /** Only this checkout counts. Another build may well fail a case that was written after it. */
  private static boolean passed(List<CaseTimings> timings) {
    Path own = timings.get(0).build.home();
    return timings.stream().noneMatch(each -> each.build.home().equals(own) && each.anyFailed());
  }
}
