package dev.heapql.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.cli.ParseException;

/**
 * What {@code benchmarks/run} starts. Exits with 1 if a case failed to run, and 2 on a wrong call.
 */
public final class Main {
  private Main() {}

  /** Takes the arguments of {@link Plan#USAGE}. */
  public static void main(String[] arguments) throws InterruptedException {
    if (arguments.length == 0 || List.of(arguments).contains("--help")) {
      System.out.print(Plan.USAGE);
      return;
    }
    try {
      Plan plan = Plan.parse(Path.of(System.getProperty("heapql.root", ".")), arguments);
      System.exit(run(plan) ? 0 : 1);
    } catch (ParseException | IllegalArgumentException | RunFailure e) {
      System.err.println("error: " + e.getMessage());
      System.exit(2);
    } catch (IOException e) {
      System.err.println("error: " + e);
      System.exit(2);
    }
  }

  private static boolean run(Plan plan) throws IOException, InterruptedException, RunFailure {
    try (Scratch scratch = new Scratch(plan.folder())) {
      Rounds rounds = new Rounds(plan, scratch);
      for (Dump dump : plan.dumps()) {
        rounds.writeIfMissing(dump);
      }
      return plan.repeats() == 0 || timeEachDump(plan, rounds);
    }
  }

  private static boolean timeEachDump(Plan plan, Rounds rounds)
      throws IOException, InterruptedException {
    rounds.prepareLauncher();
    System.out.println(Tables.machine(plan));
    boolean allRan = true;
    for (Dump dump : plan.dumps()) {
      List<Case> cases = plan.cases().stream().filter(each -> each.appliesTo(dump)).toList();
      if (!cases.isEmpty()) {
        Results results = rounds.time(dump, cases);
        System.out.println(Tables.of(results, plan.ranked()));
        allRan &= !results.anyFailed();
      }
    }
    return allRan;
  }
}
