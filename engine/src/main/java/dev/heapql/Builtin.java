package dev.heapql;

import java.util.List;

/**
 * The documentation of a source, function or property of the language.
 *
 * @param category what kind of name it is
 * @param name the name, such as {@code instances}
 * @param signature how it is written, such as {@code instances(class)}
 * @param summary what it gives, in a sentence or two
 * @param columns the columns of a source's rows, unless they are plain objects
 * @param example a statement that uses it
 */
public record Builtin(
    Category category,
    String name,
    String signature,
    String summary,
    List<String> columns,
    String example) {
  /** The kinds of built-in name. */
  public enum Category {
    /** Gives rows. */
    SOURCE,
    /** Gives a value from values. */
    FUNCTION,
    /** Gives a value from the rows of a group. */
    AGGREGATE,
    /** Gives a value from an object. */
    PROPERTY
  }

  /** Every built-in name, by category. */
  public static List<Builtin> all() {
    return OpenHeap.pending();
  }

  /** The words that the language itself defines: kinds of root and strengths of reference. */
  public static List<String> words() {
    return OpenHeap.pending();
  }
}
