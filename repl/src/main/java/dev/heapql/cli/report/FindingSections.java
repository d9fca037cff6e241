package dev.heapql.cli.report;

import static java.util.Objects.requireNonNull;

import dev.heapql.HeapPath;
import dev.heapql.NoteCode;
import dev.heapql.NumberFormats;
import dev.heapql.Row;
import dev.heapql.cli.text.Units;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The sections that name what to fix, each case on a card with its path. */
final class FindingSections {
  private static final int MOST_LEAKS = 50;

  private static final int OPEN_TRACES = 3;
  private static final int MOST_FINDINGS = 50;
  private static final int MOST_HEADLINES = 3;

  private FindingSections() {}

  static void findings(Section section) {
    List<Row> rows =
        section.query("select severity, kind, holder, bytes, summary, query from findings()");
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
            row -> section.found(Section.Tone.ALARM, kindOf(row), Widgets.text(row, "holder")));
    section.introduce("What is wrong with this dump, the worst first.");
    List<Row> shown = rows.subList(0, Math.min(MOST_FINDINGS, rows.size()));
    shown.forEach(row -> section.html.in("article.card", () -> finding(section.html, row)));
    section.sayIfCut(shown.size(), rows.size(), "finding");
  }

  private static void finding(Html html, Row row) {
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
    html.in("div.query", () -> html.add("code", Widgets.text(row, "query")));
  }

  private static boolean isProblem(Row finding) {
    return Widgets.text(finding, "severity").equals("PROBLEM");
  }

  private static String kindOf(Row finding) {
    return Widgets.words(Widgets.text(finding, "kind")).replace("Http", "HTTP");
  }

  /** An OutOfMemoryError and its cause are one headline. */
  private static Predicate<Row> distinctHolders() {
    Set<String> seen = new HashSet<>();
    return row -> seen.add(Widgets.text(row, "holder"));
  }

  static void suspects(Section section) {
    List<Row> rows =
        section.query("select share, bytes, count, class, holder, summary, path from suspects()");
    if (rows.isEmpty()) {
      section.foundNone(
          "No object, and no group of one class, retains a large share of the heap.", "suspects");
      return;
    }
    Row first = rows.get(0);
    double share = first.getDouble("share");
    section.found(
        Section.Tone.PLAIN,
        NumberFormats.percent(share),
        "of the heap is held by " + holderOrClass(first));
    section.introduce(
        "Leak suspects: the few places where memory accumulates. No byte counts for two of them.");
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      boolean open = i == 0;
      section.html.in("article.card", () -> suspect(section, row, open));
    }
  }

  private static void suspect(Section section, Row row, boolean open) {
    Html html = section.html;
    double share = row.getDouble("share");
    html.in(
        "header",
        () -> {
          html.add("h3.code", holderOrClass(row));
          html.add(
              "span.figure",
              Widgets.bytes(row.getLong("bytes")) + " · " + NumberFormats.percent(share));
        });
    section.widgets.bar(share);
    html.add("p", Widgets.text(row, "summary"));
    trace(section, row.getPath("path"), "Path from a GC root", open);
  }

  private static String holderOrClass(Row suspect) {
    return suspect.get("holder") == null
        ? "instances of " + suspect.get("class")
        : Widgets.text(suspect, "holder");
  }

  static void leaks(Section section) {
    List<Row> causes =
        section.query(
            "select pattern, suspect, known_leak, advice, accepted, count(*) n, sum(retained) bytes, "
                + section.nativeBytes("sum(retained_native)")
                + " native, min(target.@address) example from leaks() group by 1, 2, 3, 4, 5 order by accepted, known_leak, bytes + native desc");
    // Every server's report would open with this doubt, and readers would learn to skip them all.
    if (section.withdrawDoubt(NoteCode.NO_LIFECYCLE)) {
      section.nothing(
          "Not checked: no class in this dump has a lifecycle."
              + " To give yours one, add -e 'define destroyed on YourClass = …'.");
      return;
    }
    if (causes.isEmpty()) {
      section.foundNone(
          "No destroyed or watched object was found to be strongly reachable.", "leaks");
      return;
    }
    summarizeLeaks(section, causes, /* accepted= */ false);
    summarizeLeaks(section, causes, /* accepted= */ true);
    section.introduce(
        "Objects that should have been collected, and the references that retain them: one trace for each cause.");
    List<Row> shown = causes.subList(0, Math.min(MOST_LEAKS, causes.size()));
    Map<Long, Row> examples = examplesByAddress(section, shown);
    for (int i = 0; i < shown.size(); i++) {
      Row cause = shown.get(i);
      Row example = requireNonNull(examples.get(cause.getLong("example")));
      boolean open = i < OPEN_TRACES && !cause.getBoolean("accepted");
      section.html.in("article.card", () -> leak(section, cause, example, open));
    }
    section.sayIfCut(shown.size(), causes.size(), "leak");
  }

  private static void summarizeLeaks(Section section, List<Row> all, boolean accepted) {
    List<Row> causes = all.stream().filter(row -> row.getBoolean("accepted") == accepted).toList();
    if (!causes.isEmpty()) {
      section.found(
          accepted ? Section.Tone.PLAIN : Section.Tone.ALARM,
          Units.count(causes.size(), accepted ? "accepted leak" : "leak"),
          (causes.size() == 1 ? "keeps " : "keep ")
              + Units.bytes(Widgets.sum(causes, "bytes"), Widgets.sum(causes, "native"))
              + " that should have been collected");
    }
  }

  /** One cause may leak a million objects, whose traces nobody will read. */
  private static Map<Long, Row> examplesByAddress(Section section, List<Row> causes) {
    String addresses =
        causes.stream()
            .map(cause -> Units.address(cause.getLong("example")))
            .collect(Collectors.joining(", "));
    Map<Long, Row> examples = new HashMap<>();
    section
        .query(
            "select target.@address address, also_held, steps from leaks() where target.@address in ("
                + addresses
                + ")")
        .forEach(row -> examples.put(row.getLong("address"), row));
    return examples;
  }

  private static void leak(Section section, Row cause, Row example, boolean open) {
    Html html = section.html;
    HeapPath path = requireNonNull(example.getPath("steps"));
    html.in(
        "header",
        () -> {
          html.in("h3", () -> section.widgets.className(path.target().className()));
          html.add("span.figure", Units.bytes(cause.getLong("bytes"), cause.getLong("native")));
        });
    html.in("p.badges", () -> badges(html, cause, example));
    html.add("p", Widgets.text(cause, "advice"));
    trace(section, path, "Leak trace, through " + Widgets.text(cause, "suspect"), open);
  }

  private static void badges(Html html, Row cause, Row example) {
    String pattern = Widgets.words(Widgets.text(cause, "pattern"));
    html.add("span.badge.alarm", pattern.replace("Jni", "JNI").replace("Rxjava", "RxJava"));
    if (cause.getLong("n") > 1) {
      html.add("span.badge", Units.count(cause.getLong("n"), "object"));
    }
    if (example.getBoolean("also_held")) {
      html.add("span.badge.warning", "Something else holds it too");
    }
    if (cause.getBoolean("accepted")) {
      html.add("span.badge", "Accepted");
    }
    if (cause.getBoolean("known_leak")) {
      html.add("span.badge", "Known leak in Android or a library");
    }
  }

  private static void trace(Section section, @Nullable HeapPath path, String title, boolean open) {
    if (path != null) {
      section.html.in(
          "details",
          open ? List.of("open", "") : List.of(),
          () -> {
            section.html.add("summary", title);
            section.widgets.trace(path);
          });
    }
  }
}
