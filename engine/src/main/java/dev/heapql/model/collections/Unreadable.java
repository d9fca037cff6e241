package dev.heapql.model.collections;

import java.util.List;

/**
 * Why a collection cannot be read, in the words of a doubt.
 *
 * @param cause has {@code %s} where the classes are named
 */
public record Unreadable(String cause, String remedy) {
  private static final String WORK_AROUND =
      "Read its own fields, measure it by 'retained', or rule it out first with 'instanceof'.";

  public static final Unreadable UNKNOWN_LAYOUT =
      new Unreadable("the layout of %s is not known, so what it holds is left out", WORK_AROUND);

  static final Unreadable CONTRADICTED =
      new Unreadable(
          "the layout declared for %s does not fit an object's state, so what it holds is left out",
          "Check the declaration: the size must agree with the entries, and a wrapped collection"
              + " must be readable and of the declared kind.");

  static final Unreadable NOT_IN_DUMP =
      new Unreadable("the dump lacks the elements of %s, so they are left out", WORK_AROUND);

  static final Unreadable REDACTED =
      new Unreadable(
          "this redacted copy lacks a field that the layout of %s reads, so what it holds is left out",
          "Use the original dump, or redact it with the same rule files and mapping.");

  static final Unreadable UNSIZED =
      new Unreadable(
          "a heap graph lacks the size of %s, so it may end with more nulls than are listed",
          "Take an hprof dump, or read its array.");
  static final Unreadable NOT_IN_GRAPH =
      new Unreadable(
          "a heap graph lacks the numbers that tell what %s holds, so that is left out",
          WORK_AROUND);

  boolean isForLackOfNumbers() {
    return equals(NOT_IN_DUMP) || equals(REDACTED);
  }

  static Unreadable lacking(List<String> fields) {
    return new Unreadable(
        "the layout declared for %s does not fit, as the dump has no field "
            + String.join(" or ", fields)
            + ", so what it holds is left out",
        "Declare a layout for this version of the class.");
  }
}
