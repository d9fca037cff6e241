package dev.heapql.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.cli.ParseException;

/**
 * What {@code benchmarks/run} starts. Exits with 1 if a case failed to run, and 2 on a wrong call.
 */
public final class BenchmarkMain {
  private BenchmarkMain() {}

  /** Takes the arguments of {@link Plan#USAGE}. */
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
    } catch (IOException e) {
      System.err.println("error: " + e);
      System.exit(2);
    }
  }

  private static boolean run(BenchmarkOptions options, String[] arguments)
      throws IOException, InterruptedException, RunFailure {
    try (WorkFolder work = new WorkFolder(options.folder())) {
      CaseRunner rounds = new CaseRunner(options, work);
      for (BenchmarkDump dump : options.dumps()) {
        rounds.writeIfMissing(dump);
      }
      if (options.repeats() == 0) {
        return true;
      }
      System.out.println(TimingTables.machine(options));
      if (options.besideDuckDb()) {
        ProcessBuilder comparison = new CaseCommands(options, work).compareWithDuckDb(arguments);
        return comparison.inheritIO().start().waitFor() == 0;
      }
      return timeEachDump(options, rounds);
    }
  }

  private static boolean timeEachDump(BenchmarkOptions options, CaseRunner rounds)
      throws IOException, InterruptedException {
    rounds.prepareLauncher();
    boolean allRan = true;
    for (BenchmarkDump dump : options.dumps()) {
      List<BenchmarkCase> cases = options.casesOn(dump);
      if (!cases.isEmpty()) {
        CaseTimings results = rounds.time(dump, cases);
        System.out.println(TimingTables.of(results, options.ranked()));
        allRan &= !results.anyFailed();
      }
    }
    return allRan;
  }
}
