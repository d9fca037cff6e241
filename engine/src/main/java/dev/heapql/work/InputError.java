package dev.heapql.work;

import dev.heapql.ErrorCode;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** A file cannot be read, or the index cannot be written. The message is for the user. */
public final class InputError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ErrorCode code;

  public InputError(ErrorCode code, String problem) {
    super(problem);
    this.code = code;
  }

  /** Such as {@code cannot read app.hprof: no such file}. */
  public InputError(ErrorCode code, String attempt, IOException cause) {
    super(attempt + ": " + reason(cause), cause);
    this.code = code;
  }

  public ErrorCode code() {
    return code;
  }

  private static String reason(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "no such file";
    }
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (cause instanceof FileAlreadyExistsException) {
      return "a file is in the way";
    }
    String reason = cause instanceof FileSystemException e ? e.getReason() : cause.getMessage();
    return Objects.requireNonNullElse(reason, "input or output failed");
  }
}
