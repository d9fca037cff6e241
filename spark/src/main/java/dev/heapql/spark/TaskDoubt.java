package dev.heapql.spark;

/**
 * Why a dump's rows may be wrong, incomplete or absent.
 *
 * @param code the name of a {@code NoteCode} or an {@code ErrorCode}, or one of those below
 */
record TaskDoubt(String code, String text) {
  static final String TIMEOUT = "TIMEOUT";
  static final String ASSERTION_FAILED = "ASSERTION_FAILED";
  static final String SCHEMA_MISMATCH = "SCHEMA_MISMATCH";
  static final String INTERNAL_ERROR = "INTERNAL_ERROR";
}
