package dev.heapql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;

/**
 * One line of a {@link HeapPath} drawn as a leak trace, for a caller that colours or wraps it.
 *
 * @param margin the drawing before the text
 * @param continuation the margin of the further lines, if the text is wrapped
 * @param text may quote the heap, and is not escaped
 */
public record TraceLine(Kind kind, String margin, String continuation, String text) {
  /** What a line shows. */
  public enum Kind {
    /** The GC root. */
    ORIGIN,
    /** A reference. */
    REFERENCE,
    /** A reference that {@code leaks()} blames, or the line that underlines it. */
    SUSPECT,
    /** An object on the way to the target. */
    OBJECT,
    /** The object that is kept alive. */
    TARGET,
    /** A label of the object above. */
    LABEL
  }

  private static final String UNDER_REFERENCE = "│      ";

  /**
   * The lines of a path, from its root down.
   *
   * @param width how many columns a reference takes on the screen, and so its underline
   */
  public static List<TraceLine> of(HeapPath path, ToIntFunction<String> width) {
    List<TraceLine> lines = new ArrayList<>();
    lines.add(new TraceLine(Kind.ORIGIN, "┬ ", "│ ", path.origin()));
    List<HeapPath.Step> steps = path.steps();
    for (int i = 0; i < steps.size(); i++) {
      if (i > 0) {
        addReference(lines, steps.get(i), width);
      }
      addObject(lines, steps.get(i), i == steps.size() - 1);
    }
    return lines;
  }

  private static void addReference(
      List<TraceLine> lines, HeapPath.Step step, ToIntFunction<String> width) {
    String reference = step.foldedReference();
    String strength =
        step.strength().equals("STRONG") ? "" : step.strength().toLowerCase(Locale.ROOT);
    String remark = step.remark().isEmpty() ? strength : step.remark();
    String text = remark.isEmpty() ? reference : reference + " (" + remark + ")";
    Kind kind = step.suspect() ? Kind.SUSPECT : Kind.REFERENCE;
    lines.add(new TraceLine(kind, "│    ↓ ", UNDER_REFERENCE, text));
    if (step.suspect()) {
      String underline = "~".repeat(width.applyAsInt(reference));
      lines.add(new TraceLine(kind, UNDER_REFERENCE, UNDER_REFERENCE, underline));
    }
  }

  private static void addObject(List<TraceLine> lines, HeapPath.Step step, boolean isTarget) {
    String below = isTarget ? "     " : "│    ";
    String name = step.object().identity();
    lines.add(
        isTarget
            ? new TraceLine(Kind.TARGET, "╰→ ", below, name)
            : new TraceLine(Kind.OBJECT, "├─ ", below, name));
    step.labels().forEach(label -> lines.add(new TraceLine(Kind.LABEL, below, below, label)));
  }

  /** The margin and the text. */
  @Override
  public String toString() {
    return margin + text;
  }
}
