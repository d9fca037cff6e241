package dev.heapql.work;

import dev.heapql.NoteCode;

/**
 * Something that an answer rests on, and that the engine could not decide. The rows are still
 * given, but no assertion passes on them. It is shown where secrets are hidden, so it never quotes
 * the heap's contents.
 *
 * @param cause what could not be read or decided, as a clause that starts in lower case
 * @param remedy what would decide it, as a sentence
 */
public record Doubt(NoteCode code, String cause, String remedy) {
  /** A doubt that no program needs to tell from others. */
  public Doubt(String cause, String remedy) {
    this(NoteCode.OTHER, cause, remedy);
  }

  @Override
  public String toString() {
    return cause + ". " + remedy;
  }
}
