package dev.heapql.cli.sections;

import dev.heapql.HeapObject;
import dev.heapql.Row;
import dev.heapql.cli.page.Html;
import dev.heapql.cli.page.Section;
import dev.heapql.cli.page.Widgets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** What is wrong with a dump, a card for each finding. */
public final class FindingCards {
  private static final int MOST_FINDINGS = 50;
  private static final int MOST_HEADLINES = 3;

  private FindingCards() {}

  public static void write(Section section) {
    List<Row> rows =
        section.query(
            "select severity, kind, holder, bytes, summary, object, query from findings()");
    if (rows.isEmpty()) {
      section.foundNone("Nothing in this dump stands out.", "problems");
      return;
    }
    // The section of leaks has a headline of its own.
    rows.stream()
        .filter(row -> isProblem(row) && !Widgets.text(row, "kind").equals("LEAK"))
        .filter(distinctHolders())
        .limit(MOST_HEADLINES)
        .forEach(
            row -> section.headline(Section.Tone.ALARM, kindOf(row), Widgets.text(row, "holder")));
    section.introduce("What is wrong with this dump, the worst first.");
    List<Row> shown = rows.subList(0, Math.min(MOST_FINDINGS, rows.size()));
    shown.forEach(row -> section.html.in("article.card", () -> card(section, row)));
    section.sayIfCut(shown.size(), rows.size(), "finding");
  }

  private static void card(Section section, Row row) {
    Html html = section.html;
    html.in(
        "header",
        () -> {
          html.add(
              "h3.code", row.get("holder") == null ? kindOf(row) : Widgets.text(row, "holder"));
          if (row.getLong("bytes") > 0) {
            html.add("span.figure", Widgets.bytes(row.getLong("bytes")));
          }
        });
    html.in(
        "p.badges",
        () -> html.add(isProblem(row) ? "span.badge.alarm" : "span.badge", kindOf(row)));
    html.add("p", Widgets.text(row, "summary"));
    if (row.get("object") instanceof HeapObject object) {
      html.in("p.subject", () -> section.widgets.object(object));
    }
    section.widgets.query(Widgets.text(row, "query"));
  }

  private static boolean isProblem(Row finding) {
    return Widgets.text(finding, "severity").equals("PROBLEM");
  }

  private static String kindOf(Row finding) {
    return Widgets.words(Widgets.text(finding, "kind"));
  }

  /** An OutOfMemoryError and its cause are one headline. */
  private static Predicate<Row> distinctHolders() {
    Set<String> seen = new HashSet<>();
    return row -> seen.add(Widgets.text(row, "holder"));
  }
}
