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
      }
      if (options.repeats() == 0) {
        return true;
      }
      System.out.println(TimingTables.machine(options));
      if (options.besideDuckDb()) {
        ProcessBuilder comparison = JavaCommands.compareWithDuckDb(options.root(), arguments);
        return comparison.inheritIO().start().waitFor() == 0;
      }
      return timeEachDump(options, runner);
    }
  }

  private static boolean timeEachDump(BenchmarkOptions options, CaseRunner runner)
      throws IOException, InterruptedException, RunFailure, SQLException {
    runner.prepareBuilds();
    boolean allPassed = true;
    for (BenchmarkDump dump : options.dumps()) {
      if (!options.casesOn(dump).isEmpty()) {
        allPassed &= !timeAndPrint(options, runner, dump).anyFailed();
      }
    }
    return allPassed;
  }

  /** Returns this build's timings. The other may well fail a case that was written after it. */
  private static CaseTimings timeAndPrint(
      BenchmarkOptions options, CaseRunner runner, BenchmarkDump dump)
      throws IOException, InterruptedException, SQLException {
    List<BenchmarkCase> cases = options.casesOn(dump);
    if (options.builds().size() > 1) {
      List<CaseTimings> timings = runner.time(dump, cases);
      System.out.println(BuildRatioTable.of(timings.get(0), timings.get(1)));
      return timings.get(0);
    }
    List<BenchmarkCase> withYardstick =
        Stream.concat(Stream.of(BenchmarkCase.S), cases.stream()).toList();
    CaseTimings timings = runner.time(dump, withYardstick).get(0);
    System.out.println(TimingTables.of(timings, options.ranked()));
    return timings;
  }
}
