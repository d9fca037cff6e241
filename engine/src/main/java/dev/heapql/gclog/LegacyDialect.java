package dev.heapql.gclog;

import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * HotSpot's log up to Java 8. A collection is one pair of square brackets, which may run over many
 * lines. Inner brackets describe generations and phases; only the text outside them is of the heap.
 */
final class LegacyDialect implements Dialect {
  /** Not {@code [GC concurrent-mark-end} or {@code [GC Worker Start}, which are no collections. */
  private static final Pattern OPENING =
      Pattern.compile("\\[(Full GC|GC(?: pause| remark| cleanup)?)(?! ?[A-Za-z])");

  private static final int MAX_OUTER_TEXT = 4096;

  private final Consumer<GcEvent> events;
  private final WallClock clock = new WallClock();
  private final Matcher opening = OPENING.matcher("");
  private final StringBuilder outerText = new StringBuilder();
  private @Nullable EventDraft current;
  private String name = "";
  private int depth;

  LegacyDialect(Consumer<GcEvent> events) {
    this.events = events;
  }

  @Override
  public boolean read(String line, long lineNumber) {
    if ((line.contains("[GC") || line.contains("[Full GC")) && opening.reset(line).find()) {
      finish();
      readBrackets(open(line, lineNumber), line, opening.end());
      return true;
    }
    if (current == null) {
      return false;
    }
    if (depth > 0) {
      return readBrackets(current, line, 0);
    }
    // G1 gives the heap's figures some lines after the closing bracket.
    int heap = line.indexOf(" Heap: ");
    int arrow = heap < 0 ? -1 : line.indexOf("->", heap);
    if (arrow >= 0) {
      current.readChange(line, arrow);
      finish();
    }
    return arrow >= 0;
  }

  @Override
  public void finish() {
    if (current != null && current.pause != null) {
      events.accept(current.finish());
    }
    current = null;
  }

  private EventDraft open(String line, long lineNumber) {
    EventDraft event = new EventDraft(lineNumber, GcRuntime.HOTSPOT);
    int start = opening.start();
    int afterDate = clock.stamp(event, line, start);
    int lastWord = start - ": ".length();
    while (lastWord > 0 && "0123456789.,".indexOf(line.charAt(lastWord - 1)) >= 0) {
      lastWord--;
    }
    Double uptime = lastWord < afterDate ? null : new Cursor(line, lastWord).numberOf(": [");
    if (uptime != null) {
      event.time = Cursor.toNanosecond(1000 * uptime);
    }
    name = opening.group(1);
    outerText.setLength(0);
    depth = 1;
    current = event;
    return event;
  }

  /** Returns whether the line closes the collection. */
  private boolean readBrackets(EventDraft event, String line, int from) {
    for (int index = from; index < line.length(); index++) {
      char c = line.charAt(index);
      if (c == '[') {
        depth++;
      } else if (c == ']' && --depth == 0) {
        close(event, outerText.toString());
        return true;
      } else if (depth == 1) {
        outerText.append(c == ']' ? ' ' : c);
      }
    }
    outerText.append(' ');
    if (outerText.length() > MAX_OUTER_TEXT) {
      current = null; // The writer was interrupted, and this is some other output.
    }
    return false;
  }

  private void close(EventDraft event, String text) {
    String cause = new Cursor(text, 0).parenthesized();
    event.cause = "young".equals(cause) || "mixed".equals(cause) ? null : cause;
    event.pause = new Cursor(text, text.lastIndexOf(", ") + ", ".length()).millis();
    event.duration = event.pause;
    int arrow = text.lastIndexOf("->");
    boolean hasFigures = arrow >= 0 && event.readChange(text, arrow) != null;
    event.collector = kind(text, hasFigures);
    if (hasFigures || !name.equals("GC pause")) {
      finish();
    }
  }

  private String kind(String text, boolean hasFigures) {
    return switch (name) {
      case "Full GC" -> "full";
      case "GC pause" -> text.contains("(mixed)") ? "G1 mixed" : "G1 young";
      case "GC remark" -> "G1 remark";
      case "GC cleanup" -> "G1 cleanup";
      default -> hasFigures ? "young" : "CMS mark";
    };
  }
}
