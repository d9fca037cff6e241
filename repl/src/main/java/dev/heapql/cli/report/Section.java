package dev.heapql.cli.report;

import dev.heapql.NoteCode;
import dev.heapql.NumberFormats;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.cli.format.Cells;
import dev.heapql.cli.run.Remark;
import dev.heapql.cli.text.Units;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** One part of the page while it is being written: its content, and the queries that made it. */
final class Section {
  /** How much a finding should worry the reader. */
  enum Tone {
    ALARM,
    WARNING,
    PLAIN
  }

  /** A line for the top of the page: a figure, and what it is. */
  record Finding(Tone tone, String figure, String text) {}

  final String id;
  final String title;
  final Html html = new Html();
  final Widgets widgets;

  private final Function<String, Result> engine;
  private final List<String> queries = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Set<Remark> doubts = new LinkedHashSet<>();
  private final List<Finding> findings = new ArrayList<>();
  private boolean omitted;

  Section(String id, String title, Function<String, Result> engine) {
    this.id = id;
    this.title = title;
    this.engine = engine;
    this.widgets = new Widgets(html);
  }

  /** Runs a query, which the page will show along with its notes and doubts. */
  List<Row> query(String query) {
    queries.add(query);
    Result result = engine.apply(query);
    List<Row> rows = result.toList();
    for (Remark remark : Remark.of(result)) {
      if (remark.isDoubt()) {
        doubts.add(remark);
      } else {
        notes.add(remark.text());
      }
    }
    return rows;
  }

  /** An expression on native bytes, or 0 for a dump that has none, where it would be a doubt. */
  String nativeBytes(String expression) {
    return Cells.hasNativeBytes(engine.apply(Cells.NATIVE_PROBE).columns()) ? expression : "0";
  }

  /** Says what the section shows, and how to read it. */
  void introduce(String text) {
    html.add("p.lead", text);
  }

  /** Says that there is nothing to show. */
  void nothing(String text) {
    html.add("p.nothing", text);
  }

  /** Says that nothing was found, which proves something only if the queries had no doubt. */
  void foundNone(String proven, String subject) {
    nothing(
        doubts.isEmpty()
            ? proven
            : "Undecided: no " + subject + " found, but not all that it takes could be checked.");
  }

  /** Takes back a doubt that only says that the section is not for this kind of program. */
  boolean withdrawDoubt(NoteCode code) {
    return doubts.removeIf(doubt -> doubt.code() == code);
  }

  void sayIfCut(int most, int all, String noun) {
    if (all > most) {
      html.add(
          "p.note",
          "The page has the first "
              + NumberFormats.count(most)
              + " of "
              + Units.count(all, noun)
              + ".");
    }
  }

  void found(Tone tone, String figure, String text) {
    findings.add(new Finding(tone, figure, text));
  }

  /** Leaves the section out, as it is about something that this program does not use. */
  void omit() {
    omitted = true;
  }

  boolean isOmitted() {
    return omitted && doubts.isEmpty();
  }

  /** Drops the doubts that concern the whole dump, which another section tells once for all. */
  void leaveDoubtsTo(Section summary) {
    doubts.removeAll(summary.doubts);
  }

  List<Finding> findings() {
    return findings;
  }

  List<String> queries() {
    return queries;
  }

  List<String> doubts() {
    return doubts.stream().map(Remark::text).toList();
  }

  Set<String> notes() {
    return notes;
  }
}
