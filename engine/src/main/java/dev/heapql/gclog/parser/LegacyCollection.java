package dev.heapql.gclog.parser;

import dev.heapql.gclog.Coverage;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.regex.Pattern;

/**
 * One collection of a log up to Java 8, from its opening bracket to its closing one. Inner brackets
 * describe generations and phases; only the text outside them is of the heap.
 *
 * <p>Anything may be printed in between: tables, class names such as {@code [B}, address ranges
 * such as {@code [0x0, 0x8)}, and the program's own output. So brackets cannot just be counted. One
 * outlasts its line only if it opens a timed phase, and that ends only at {@code secs]}.
 */
final class LegacyCollection {
  /** A time stamp marks a timed phase. In a log without them, these names do. */
  private static final Pattern PHASE =
      Pattern.compile(
          "(?<=\\d: )\\[|\\[(?:(?:AS)?ParNew|DefNew|Tenured|(?:AS)?CMS|Class Histogram|Heap Dump"
              + "|Rescan|weak refs|class unloading|GC ref-proc|Unloading\\b(?! class))");

  /** Not {@code [CMS-concurrent-mark} or {@code [CMS Perm}. */
  private static final Pattern CMS_OLD_GENERATION = Pattern.compile("\\[CMS(?![- ][a-zA-Z])");

  private static final Pattern GENERATION =
      Pattern.compile("\\[(?:ParNew|DefNew|Tenured)|" + CMS_OLD_GENERATION.pattern());

  /** What a marking gives in place of a change in memory. */
  private static final Pattern OCCUPANCY = Pattern.compile(" \\d+K\\(\\d+K\\)");

  private static final int MAX_OUTER_TEXT = 4096;

  final GcEventBuilder event;
  private final String name;
  private final StringBuilder outerText = new StringBuilder();
  private boolean isRemark;
  private boolean collectedOld;
  private boolean closed;

  /** Timed phases that earlier lines left open. */
  private int openPhases;

  /** Where the brackets are that this line has opened, and not closed. */
  private final IntArrayList openOnLine = new IntArrayList();

  LegacyCollection(GcEventBuilder event, String name) {
    this.event = event;
    this.name = name;
  }

  boolean isClosed() {
    return closed;
  }

  /** Whether this is CMS's remark, which may hold a young collection. */
  boolean isRemark() {
    return isRemark || outerText.indexOf("CMS Final Remark") >= 0;
  }

  /** Takes the text from {@code from} up to the bracket or the end of the line at {@code to}. */
  void text(String line, int from, int to) {
    if (openOnLine.isEmpty() && openPhases == 0) {
      outerText.append(line.substring(from, to)).append(' ');
      if (outerText.length() > MAX_OUTER_TEXT) {
        // The cause is at the start, and the figures are near the end.
        outerText.delete(MAX_OUTER_TEXT / 8, outerText.length() - MAX_OUTER_TEXT / 2);
      }
    }
  }

  void openBracket(String line, int index) {
    isRemark |= line.startsWith("[YG occupancy", index);
    collectedOld |=
        line.startsWith("[Tenured", index)
            || (line.startsWith("[CMS", index) && isAt(CMS_OLD_GENERATION, line, index));
    openOnLine.push(index);
  }

  void closeBracket(String line, int textStart, int index) {
    boolean endsTime = line.startsWith("secs", index - "secs".length());
    if (!openOnLine.isEmpty()) {
      // A generation ends with its figures. Any other bracket in it is the program's own output.
      boolean endsFigures = endsTime || line.startsWith(")", index - 1);
      if (endsFigures || !isAt(GENERATION, line, openOnLine.topInt())) {
        openOnLine.popInt();
      }
    } else if (!endsTime) {
      // The end of something that an earlier line began, whose figures are not the heap's.
      if (openPhases == 0 && textStart == 0) {
        outerText.setLength(Math.max(0, outerText.length() - index - 1));
      }
    } else if (openPhases > 0) {
      openPhases--;
    } else {
      close(outerText.toString());
    }
  }

  void endLine(String line) {
    while (!openOnLine.isEmpty()) {
      openPhases += isAt(PHASE, line, openOnLine.popInt()) ? 1 : 0;
    }
  }

  /** G1 gives the heap's figures some lines after the closing bracket. */
  boolean awaitsFigures() {
    return event.used == null && name.equals("GC pause");
  }

  private void close(String text) {
    closed = true;
    String cause = new LineScanner(text, 0).parenthesized();
    event.cause = "young".equals(cause) || "mixed".equals(cause) ? null : cause;
    event.pause = new LineScanner(text, text.lastIndexOf(", ") + ", ".length()).millis();
    event.duration = event.pause;
    int arrow = text.lastIndexOf("->");
    while (arrow >= 0 && event.readChange(text, arrow) == null) {
      arrow = text.lastIndexOf("->", arrow - 1);
    }
    event.collector = kind(text, arrow >= 0);
    if (event.collector.equals("full")) {
      event.coverage = Coverage.WHOLE_HEAP;
    } else if (isRemark() || name.equals("GC remark")) {
      event.coverage = Coverage.OLD_MARKED;
    }
  }

  private String kind(String text, boolean hasFigures) {
    return switch (name) {
      case "Full GC" -> "full";
      case "GC pause" -> text.contains("(mixed)") ? "G1 mixed" : "G1 young";
      case "GC remark" -> "G1 remark";
      case "GC cleanup" -> "G1 cleanup";
      default -> collectedOld ? "full" : onlyMarks(text, hasFigures) ? "CMS mark" : "young";
    };
  }

  /** A young collection whose figures are garbled must not pass for a pause that has none. */
  private boolean onlyMarks(String text, boolean hasFigures) {
    return !hasFigures && (isRemark() || OCCUPANCY.matcher(text).find());
  }

  private static boolean isAt(Pattern pattern, String line, int index) {
    return pattern
        .matcher(line)
        .useTransparentBounds(true)
        .region(index, line.length())
        .lookingAt();
  }
}
