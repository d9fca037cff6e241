package dev.heapql;

/**
 * What a {@linkplain Result.Note note} or a {@linkplain Result.Doubt doubt} is about, for programs.
 * Texts may be reworded in any release; a code keeps its name and meaning. A release may give a
 * code of its own to what was {@link #OTHER}.
 */
public enum NoteCode {
  /** Objects that no recorded root reaches were left out. */
  UNREACHABLE_LEFT_OUT,
  /** The file holds several dumps, and the last was read. */
  SEVERAL_SNAPSHOTS,
  /** The dump is truncated or damaged. */
  PARTIAL_DUMP,
  /** One of the dumps of {@code each(…)} cannot be read, and is left out. */
  UNREADABLE_DUMP,
  /** A class or field that the answer depends on is missing, perhaps through obfuscation. */
  MISSING_NAME,
  /** The JVM did not record the local variables of virtual threads. */
  MISSING_LOCALS,
  /** No class in the dump has a lifecycle, so only a closed class loader can count as a leak. */
  NO_LIFECYCLE,
  /** The file of accepted leaks has an entry that does not occur in the dump. */
  ACCEPTED_LEAK_GONE,
  /** The answer needed something that the {@linkplain Heap#withoutSecrets view} hides. */
  SECRETS_HIDDEN,
  /** Anything else. */
  OTHER
}
