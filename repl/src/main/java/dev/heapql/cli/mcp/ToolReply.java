package dev.heapql.cli.mcp;

import dev.heapql.NumberFormats;
import dev.heapql.Result;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.Units;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The text that answers one call, of a bounded size. What comes from a file stands in a code fence
 * that it cannot close, or on one labelled line, so it cannot pose as the server's own words.
 *
 * <p>The thread that does the work writes it, and the one that keeps the time may end it.
 */
final class ToolReply {
  /** About 6,000 tokens. */
  static final int MOST_CHARACTERS = 24_000;

  /** Rows leave this much for what is said about them. */
  private static final int ROOM_FOR_REMARKS = 6_000;

  private static final int LONGEST_REMARK = 1_000;
  private static final int LONGEST_ERROR = 2_000;
  private static final String REMARKS_CUT = "cut: further notes and doubts did not fit";
  private static final Pattern BACKTICKS = Pattern.compile("`{3,}");

  private final List<String> parts = new ArrayList<>();
  private final Set<String> remarksOnLastBlock = new LinkedHashSet<>();
  private int length;
  private boolean lacksRemarks;
  private boolean isError;

  /** How many more characters of rows or other content it can take. */
  synchronized int room() {
    return Math.max(0, MOST_CHARACTERS - ROOM_FOR_REMARKS - length);
  }

  /** Adds lines that quote a file, and are safe to print. */
  synchronized void block(List<String> lines) {
    // Backticks that could close the fence are escaped.
    String text =
        BACKTICKS.matcher(String.join("\n", lines)).replaceAll(run -> escaped(run.group()));
    addContent("```\n", text, "\n```");
  }

  /** Adds lines that are the server's own. */
  synchronized void prose(List<String> lines) {
    addContent("", String.join("\n", lines), "");
  }

  private void addContent(String opening, String text, String closing) {
    int excess = text.length() - room();
    remarksOnLastBlock.clear();
    add(opening + (excess > 0 ? withoutMiddle(text, room()) : text) + closing);
    if (excess > 0) {
      cut(Units.count(excess, "character") + " at the ⋮ did not fit");
    }
  }

  /** Says what was left out, and how to get it. */
  void cut(String text) {
    remark("cut: ", text);
  }

  void note(String text) {
    remark("note: ", text);
  }

  /** Adds those of a result whose rows have been read. Doubts come first, as they matter most. */
  void addRemarks(Result result) {
    result.doubts().forEach(doubt -> remark("doubt: ", AgentAdvice.text(doubt)));
    result.information().forEach(note -> note(AgentAdvice.text(note)));
  }

  synchronized void remark(String label, String text) {
    String line = label + clip(Safe.line(text), LONGEST_REMARK);
    if (length + line.length() < MOST_CHARACTERS - LONGEST_ERROR - LONGEST_REMARK) {
      if (remarksOnLastBlock.add(line)) {
        add(line);
      }
    } else if (!lacksRemarks) {
      lacksRemarks = true;
      add(REMARKS_CUT);
    }
  }

  /** Ends the reply with an error, after what it has so far. Nothing more is taken. */
  synchronized void fail(String message) {
    add("error: " + clip(Safe.lines(message), LONGEST_ERROR));
    isError = true;
  }

  synchronized boolean isError() {
    return isError;
  }

  synchronized String text() {
    return String.join("\n", parts);
  }

  /** The text, or its start with an ellipsis and its whole length. */
  static String clip(String text, int most) {
    if (text.length() <= most) {
      return text;
    }
    String whole = "… [" + NumberFormats.count(text.length()) + " characters]";
    return text.substring(0, boundary(text, most - whole.length())) + whole;
  }

  private void add(String part) {
    if (!isError) {
      parts.add(part);
      length += part.length() + 1;
    }
  }

  private static String escaped(String backticks) {
    return "\\\\`".repeat(backticks.length());
  }

  /** Both ends of a trace or a stack say more than its middle. */
  private static String withoutMiddle(String text, int kept) {
    return text.substring(0, boundary(text, kept / 2))
        + "\n⋮\n"
        + text.substring(boundary(text, text.length() - (kept - kept / 2)));
  }

  /** The index, or the one before if it would split a surrogate pair. */
  private static int boundary(String text, int index) {
    return index > 0 && index < text.length() && Character.isLowSurrogate(text.charAt(index))
        ? index - 1
        : index;
  }
}
