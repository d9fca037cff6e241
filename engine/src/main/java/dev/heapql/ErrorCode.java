package dev.heapql;

/**
 * The cause of a {@link HeapQlException}, for programs. Messages may be reworded in any release; a
 * code keeps its name and meaning. A release may add codes.
 */
public enum ErrorCode {
  /** The text cannot be parsed, or is too long or too deeply nested to be. */
  SYNTAX_ERROR,
  /** The query parses, but something stands where it has no meaning. */
  INVALID_QUERY,
  /** A form of MAT's OQL has no counterpart, or would mean something else here. */
  UNSUPPORTED_OQL,
  /** The dump has no such class or package. */
  UNKNOWN_CLASS,
  /** An Android dump that was opened without a mapping has no such class, nor one like it. */
  UNKNOWN_OR_OBFUSCATED_CLASS,
  /** The class has no such field, static or property. */
  UNKNOWN_FIELD,
  /** The rows have no column of that name or position. */
  UNKNOWN_COLUMN,
  /** There is no such function, aggregate or source. */
  UNKNOWN_FUNCTION,
  /** A name means nothing where it stands. */
  UNKNOWN_NAME,
  /** A value is compared with a constant that it can never have, such as a misspelt enum's. */
  UNKNOWN_VALUE,
  /** The dump has no object at that address. */
  UNKNOWN_OBJECT,
  /** A name fits several classes or sources. */
  AMBIGUOUS_NAME,
  /** A name is taken already. */
  DUPLICATE_NAME,
  /** A value, or a set of rows, is not of the type that is needed. */
  TYPE_MISMATCH,
  /** A call has the wrong number of arguments, or one is out of range. */
  INVALID_ARGUMENT,
  /** A regular expression is malformed, or cannot mean what it seems to. */
  INVALID_PATTERN,
  /** A {@code define} could never take effect. */
  INVALID_DEFINITION,
  /** A parameter has no value. */
  MISSING_PARAMETER,
  /** A subquery that stands for one value gave several rows. */
  TOO_MANY_ROWS,
  /** A whole number overflowed, or a shift is out of range. */
  ARITHMETIC_ERROR,
  /** Code of the embedding program threw, which is the cause, or gave a value of a wrong type. */
  FUNCTION_FAILED,
  /** The query needs a dump, and the heap has none. */
  NO_DUMP,
  /** The query needs a baseline, and the heap has none. */
  NO_BASELINE,
  /** A method of the library was called with a wrong argument. */
  INVALID_CALL,
  /** A query or a dump is past one of the documented limits. */
  LIMIT_EXCEEDED,
  /** The work needs more of the Java heap than there is. */
  OUT_OF_MEMORY,
  /** A dump, log or mapping cannot be opened or read. */
  CANNOT_READ,
  /** A query names a file that {@link HeapOptions#withFileAccess} does not allow. */
  FILE_NOT_ALLOWED,
  /** The index or an output file cannot be written or removed. */
  CANNOT_WRITE,
  /** The file is not a heap dump. */
  NOT_A_DUMP,
  /** The file is a heap dump, but in a form that cannot be read. */
  UNSUPPORTED_DUMP,
  /** The dump is too damaged to be read, or to prove an assertion. */
  DAMAGED_DUMP,
  /** The dump or its index changed while it was open. */
  DUMP_CHANGED,
  /** The file holds fewer dumps than the number that was chosen. */
  UNKNOWN_SNAPSHOT,
  /** The file is not an R8 or ProGuard mapping. */
  NOT_A_MAPPING,
  /** The mapping is of another app or build. */
  WRONG_MAPPING,
  /** The file is not one of accepted leaks, or has a malformed line. */
  NOT_ACCEPTED_LEAKS,
  /** A later release wrote the file, in a format that this one cannot read. */
  NEWER_FORMAT,
  /** The leaks of a dump rest on doubts, and so cannot be accepted. */
  DOUBTFUL_LEAKS,
  /** An assertion rests on doubts. */
  UNDECIDED,
  /** A {@link Cancellation} or an interrupt stopped the work. */
  CANCELLED,
  /** The heap has been closed. */
  CLOSED
}
