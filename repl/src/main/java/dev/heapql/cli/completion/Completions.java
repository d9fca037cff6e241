package dev.heapql.cli.completion;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What could stand at the cursor, the likeliest first.
 *
 * @param start where the text that a choice replaces begins. It ends at the cursor
 */
public record Completions(int start, List<Choice> choices) {
  /**
   * One way to go on.
   *
   * @param text what goes into the input
   * @param label what the list shows
   * @param remark shown beside the label; may be empty
   * @param endsWord whether a space should follow
   */
  public record Choice(String text, String label, String remark, boolean endsWord) {
    /** A keyword or command, after which more must come. */
    public static Choice word(String text) {
      return new Choice(text, text, "", true);
    }

    /** A name, which a dot or bracket may follow. */
    public static Choice name(String text) {
      return new Choice(text, text, "", false);
    }
  }

  /** The choices that begin with what was typed, in any letter case. */
  public static Completions matching(int start, String typed, Stream<Choice> choices) {
    Set<String> seen = new HashSet<>();
    return new Completions(
        start,
        choices.filter(choice -> begins(choice.text(), typed) && seen.add(choice.text())).toList());
  }

  public static boolean begins(String text, String typed) {
    return text.regionMatches(true, 0, typed, 0, typed.length());
  }

  /** The same choices, for text that has this many characters before it. */
  public Completions after(int offset) {
    return new Completions(start + offset, choices);
  }
}
