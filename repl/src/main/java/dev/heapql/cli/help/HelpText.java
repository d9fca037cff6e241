package dev.heapql.cli.help;

import dev.heapql.cli.text.QueryColours;
import dev.heapql.cli.text.Screen;
import dev.heapql.cli.text.Style;
import dev.heapql.cli.text.Widths;
import java.util.ArrayList;
import java.util.List;

/** Lays out the lines of help. */
public final class HelpText {
  private static final int WIDEST_TERM = 22;

  private final List<String> lines = new ArrayList<>();
  private final Screen screen;
  private final int width;

  public HelpText(Screen screen, int width) {
    this.screen = screen;
    this.width = width;
  }

  public List<String> lines() {
    return List.copyOf(lines);
  }

  /** Adds a term, with its meaning in a column beside it. */
  public void entry(String term, String text) {
    String margin =
        screen.paint(Style.ACCENT, term) + " ".repeat(Math.max(1, WIDEST_TERM - term.length()));
    for (String line : Widths.wrap(text, width - WIDEST_TERM)) {
      lines.add(margin + line);
      margin = " ".repeat(WIDEST_TERM);
    }
  }

  public void paragraph(String margin, String text) {
    Widths.wrap(text, width - margin.length()).forEach(line -> lines.add(margin + line));
  }

  public void page(String text) {
    text.lines().forEach(line -> paragraph("", line));
  }

  void heading(String title, String aside) {
    lines.add(screen.paint(Style.STRONG, title) + "  " + screen.paint(Style.FAINT, aside));
  }

  void example(String query) {
    lines.add("  " + QueryColours.paint(query, screen));
  }
}
