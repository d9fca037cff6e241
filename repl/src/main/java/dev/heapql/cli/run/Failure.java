package dev.heapql.cli.run;

import dev.heapql.HeapQlException;
import dev.heapql.cli.text.TextOutput;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** An error, with a message for the user and an exit code. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int exitCode;

  /** The first line of the message names the cause. Further lines may show it, or give a hint. */
  public Failure(int exitCode, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.exitCode = exitCode;
  }

  public static Failure usage(String problem) {
    return new Failure(ExitCode.USAGE_ERROR, problem, null);
  }

  public static Failure usage(String problem, String hint) {
    return usage(hint.isEmpty() ? problem : problem + "\n" + hint);
  }

  public static Failure unreadable(String problem) {
    return new Failure(ExitCode.UNREADABLE_INPUT, problem, null);
  }

  /**
   * A failure to use a file.
   *
   * @param action such as {@code read leaks.heapql}
   */
  public static Failure cannot(String action, IOException cause) {
    return new Failure(ExitCode.UNREADABLE_INPUT, "cannot " + action + ": " + reason(cause), cause);
  }

  /** Explains anything that running a statement can throw. */
  public static Failure of(Throwable thrown) {
    if (thrown instanceof Failure failure) {
      return failure;
    } else if (thrown instanceof HeapQlException e) {
      return inFile("", e);
    } else if (thrown instanceof TextOutput.Failed) {
      String problem = "cannot write the results: " + thrown.getMessage();
      return new Failure(ExitCode.UNREADABLE_INPUT, problem, thrown);
    } else if (thrown instanceof InvalidPathException) {
      return usage("not a file name: " + thrown.getMessage());
    }
    String problem =
        thrown instanceof OutOfMemoryError
            ? "out of memory\nAsk for less, or allow more with JAVA_OPTS=-Xmx8g or the like."
            : "a fault in HeapQL itself: " + thrown + "\nHEAPQL_DEBUG=1 shows where it arose.";
    return new Failure(ExitCode.USAGE_ERROR, problem, thrown);
  }

  /** Explains an error in statements that were read from the named file, or from none if empty. */
  public static Failure inFile(String file, HeapQlException e) {
    int exitCode =
        switch (e.kind()) {
          case UNREADABLE_INPUT, UNDECIDED -> ExitCode.UNREADABLE_INPUT;
          case WRONG_QUERY, CANCELLED, CLOSED -> ExitCode.USAGE_ERROR;
        };
    String place =
        file.isEmpty() || e.position().isEmpty() || e.ruleFile().isPresent() ? "" : file + ":";
    return new Failure(exitCode, place + Advice.render(e), e);
  }

  private static String reason(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "there is no such file or folder";
    } else if (e instanceof AccessDeniedException) {
      return "permission is denied";
    } else if (e instanceof FileSystemException failure && failure.getReason() != null) {
      return failure.getReason();
    }
    return String.valueOf(e.getMessage());
  }

  public int exitCode() {
    return exitCode;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
