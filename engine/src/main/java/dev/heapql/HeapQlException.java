package dev.heapql;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Any failure of the library. The message is one line, meant for the person who ran the query. */
public final class HeapQlException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Who can put the failure right. */
  public enum Kind {
    /** The query or the call is wrong, or asks for more than memory holds. */
    WRONG_QUERY,
    /** A dump, log or mapping cannot be read, or the index cannot be written. */
    UNREADABLE_INPUT,
    /** An assertion rests on something that could not be decided. The hint has the doubts. */
    UNDECIDED,
    /** A {@link Cancellation} stopped the work. */
    CANCELLED,
    /** The heap has been closed. */
    CLOSED
  }

  /**
   * A place in the text of a query.
   *
   * @param line the line, from 1
   * @param column the column in code points, from 1
   * @param length the number of code points on that line that are at fault, at least 1
   * @param lineText the whole line
   */
  public record Position(int line, int column, int length, String lineText) {}

  private final Kind kind;
  private final ErrorCode code;
  private final transient @Nullable Position position;
  private final transient @Nullable Path ruleFile;
  private final String hint;
  private final transient @Nullable Result undecided;

  HeapQlException(
      Kind kind,
      ErrorCode code,
      String problem,
      @Nullable Position position,
      String hint,
      @Nullable Throwable cause) {
    this(kind, code, problem, position, null, hint, cause);
  }

  HeapQlException(
      Kind kind,
      ErrorCode code,
      String problem,
      @Nullable Position position,
      @Nullable Path ruleFile,
      String hint,
      @Nullable Throwable cause) {
    super(problem, cause);
    this.kind = kind;
    this.code = code;
    this.position = position;
    this.ruleFile = ruleFile;
    this.hint = hint;
    this.undecided = null;
  }

  HeapQlException(Result undecided) {
    super("cannot decide \"" + undecided.message() + "\"");
    this.kind = Kind.UNDECIDED;
    this.code = ErrorCode.UNDECIDED;
    this.position = null;
    this.ruleFile = null;
    this.hint = undecided.doubts().stream().map(doubt -> "doubt: " + doubt).collect(joining("\n"));
    this.undecided = undecided;
  }

  /** What kind of failure this is. */
  public Kind kind() {
    return kind;
  }

  /** The cause, for programs. It is finer than the kind, and outlasts any rewording. */
  public ErrorCode code() {
    return code;
  }

  /** Where in the query the fault is, if it has a place. */
  public Optional<Position> position() {
    return Optional.ofNullable(position);
  }

  /** The {@linkplain HeapOptions#withRules rule file} that the position is in, if not the query. */
  public Optional<Path> ruleFile() {
    return Optional.ofNullable(ruleFile);
  }

  /** What to try instead, such as near matches of a misspelt name. May be empty. */
  public String hint() {
    return hint;
  }

  /** The assertion's message, notes and doubts, if the kind is {@link Kind#UNDECIDED}. */
  public Optional<Result> undecided() {
    return Optional.ofNullable(undecided);
  }

  /** The position, message, line of the query with carets under the fault, and hint. */
  public String render() {
    String problem = position == null ? String.valueOf(getMessage()) : underlined(position);
    return hint.isEmpty() ? problem : problem + "\n" + hint;
  }

  private String underlined(Position at) {
    int context = 100;
    int[] line = at.lineText().replace('\t', ' ').codePoints().toArray();
    int fault = Math.min(at.column() - 1, line.length);
    int start = Math.max(0, fault - context);
    int end = Math.min(line.length, fault + context);
    return String.join(
        "\n",
        (ruleFile == null ? "" : ruleFile + ":")
            + at.line()
            + ":"
            + at.column()
            + ": "
            + getMessage(),
        "  " + new String(line, start, end - start),
        "  " + " ".repeat(fault - start) + "^".repeat(Math.min(at.length(), context)));
  }
}
