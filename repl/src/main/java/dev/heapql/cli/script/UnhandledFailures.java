package dev.heapql.cli.script;

import dev.heapql.Result;
import dev.heapql.cli.run.Advice;
import dev.heapql.cli.run.ExitCode;
import dev.heapql.cli.run.Failure;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What keeps a script from counting as a success, although it ran to its end. Any script may be a
 * gate, and HeapQL cannot see what its verdict rests on.
 */
final class UnhandledFailures {
  /** A result can hold much memory, and a script may read the first row of thousands. */
  private static final int MOST_PARTLY_READ = 16;

  private final List<Failure> assertions = new ArrayList<>();
  private final Set<Result> partlyRead = new LinkedHashSet<>();
  private final Set<Result.Doubt> doubts = new LinkedHashSet<>();
  private final Set<Result.Doubt> acknowledged = new HashSet<>();

  /** Remembers an assertion that gave no verdict, in case the script catches the error. */
  void addAssertion(Failure failure) {
    assertions.add(failure);
  }

  /** Doubts arise as rows are computed, and the script may stop at any row. */
  void startReading(Result result) {
    partlyRead.add(result);
    if (partlyRead.size() > MOST_PARTLY_READ) {
      finishReading(partlyRead.iterator().next());
    }
  }

  void finishReading(Result result) {
    partlyRead.remove(result);
    doubts.addAll(result.doubts());
  }

  /** Leaves these doubts to the script, which has asked for them, and gives their texts. */
  List<String> acknowledge(List<Result.Doubt> seen) {
    acknowledged.addAll(seen);
    return seen.stream().map(Advice::text).toList();
  }

  /** The errors to report for the script that has just ended. */
  List<Failure> failures(List<Result.Doubt> aboutProperties) {
    doubts.addAll(aboutProperties);
    List.copyOf(partlyRead).forEach(this::finishReading);
    List<Failure> failures = new ArrayList<>(assertions);
    doubts.stream()
        .filter(doubt -> !acknowledged.contains(doubt))
        .forEach(doubt -> failures.add(ignored(doubt)));
    return failures;
  }

  void clear() {
    assertions.clear();
    partlyRead.clear();
    doubts.clear();
    acknowledged.clear();
  }

  private static Failure ignored(Result.Doubt doubt) {
    return new Failure(
        ExitCode.UNREADABLE_INPUT,
        "the script used values that may be wrong or incomplete: "
            + Advice.text(doubt)
            + "\nTo go on all the same, read 'doubts' afterwards: the result's, or heap.doubts for properties.",
        null);
  }
}
