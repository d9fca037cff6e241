package dev.heapql.cli.run;

import java.time.Duration;

/**
 * An assertion that was run, or an error that stopped the run, as a test report tells of it.
 *
 * @param name the assertion's message, or the error's first line
 * @param details the first rows behind a failure, or the whole error
 */
public record Check(
    String dump, String file, String name, Outcome outcome, String details, Duration time) {
  public enum Outcome {
    PASSED,
    FAILED,
    ERROR
  }

  public static Check error(String dump, String file, Failure failure) {
    String problem = failure.getMessage().lines().findFirst().orElse("");
    return new Check(dump, file, problem, Outcome.ERROR, failure.getMessage(), Duration.ZERO);
  }
}
