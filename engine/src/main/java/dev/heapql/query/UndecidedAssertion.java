package dev.heapql.query;

import static java.util.stream.Collectors.joining;

import dev.heapql.work.Doubt;
import java.util.List;

/** An assertion that nothing contradicts, but that rests on doubts, and so cannot pass. */
public final class UndecidedAssertion extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String hint;

  UndecidedAssertion(String message, List<Doubt> doubts) {
    super("cannot decide \"" + message + "\"");
    this.hint = doubts.stream().map(doubt -> "doubt: " + doubt).collect(joining("\n"));
  }

  /** The doubts, one to a line. */
  public String hint() {
    return hint;
  }
}
