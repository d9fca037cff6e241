package dev.heapql.model.objects;

import dev.heapql.NoteCode;
import dev.heapql.work.Doubt;

/** What has become of the contents of a snapshot's Strings and primitive arrays. */
public enum ContentState {
  /** They are there, though a writer may have left out those of single arrays. */
  PRESENT("the dump lacks %s", "Take a dump that has the contents of all arrays."),

  /** A tool has cut them out of the file. */
  STRIPPED("a tool has stripped %s", "Use the original dump."),

  /** A tool has overwritten them. */
  MASKED("a tool has masked %s", "Use the original dump."),

  /** This is a copy without them, and without most numbers. */
  REDACTED("this redacted copy lacks %s", "Use the original dump."),

  /** This is a heap graph, which never had them. */
  ABSENT("a heap graph lacks %s", "Take an hprof dump, as with 'adb shell am dumpheap'."),
  /** They are in the file, and this is the view that hides them. */
  HIDDEN("the view without secrets hides %s", "Ask the dump itself.");

  private final String cause;
  private final String remedy;

  ContentState(String cause, String remedy) {
    this.cause = cause;
    this.remedy = remedy;
  }

  /**
   * The doubt of an answer that needed what is missing.
   *
   * @param what such as {@code the pixels of 3 bitmaps}
   */
  public Doubt doubt(String what) {
    NoteCode code = this == HIDDEN ? NoteCode.SECRETS_HIDDEN : NoteCode.OTHER;
    return new Doubt(code, cause.replace("%s", what), remedy);
  }
}
