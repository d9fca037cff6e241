package dev.heapql.cli.run;

/** The codes that a run ends with. When several apply, the highest wins. */
public final class ExitCode {
  public static final int OK = 0;
  public static final int ASSERTION_FAILED = 1;
  public static final int USAGE_ERROR = 2;
  public static final int UNREADABLE_INPUT = 3;

  /** What shells report for a program that SIGPIPE stopped. */
  public static final int BROKEN_PIPE = 141;

  private ExitCode() {}
}
