package dev.heapql.cli.sections;

import dev.heapql.NumberFormats;
import dev.heapql.Row;
import dev.heapql.cli.page.Section;
import dev.heapql.cli.page.Table;
import dev.heapql.cli.page.Widgets;
import dev.heapql.cli.text.Units;
import java.util.List;
import java.util.Set;

/** The sections that are tables. */
public final class TableSections {
  public static final String LOADERS =
      "select object, bytes, object.@retained retained, status, classes, duplicates, holder from loaders()";
  public static final String ABOUT_LOADERS =
      "Class loaders, with any leaked ones first. Bytes is what a loader retains together with its classes and their instances. Retained is what the loader object retains alone, as the other sections show it. Duplicates are classes that another loader has too.";

  /** Enough that a filter finds the classes of most programs, however few their instances. */
  private static final int MOST_CLASSES = 3000;

  private static final int MOST_THREADS = 500;

  private static final Set<String> STALE = Set.of("CLOSED", "DUPLICATE");

  private TableSections() {}

  public static void growth(Section section, String baseline) {
    List<Row> rows =
        section.query(
            "select holder, shallow_delta, count_delta, class, shallow, count from growth()");
    long change = Widgets.sum(rows, "shallow_delta");
    List<Row> grown = rows.stream().filter(row -> row.getLong("shallow_delta") > 0).toList();
    if (grown.isEmpty()) {
      section.foundNone("Nothing has grown since " + baseline + ".", "growth");
      return;
    }
    section.headline(
        change > 0 ? Section.Tone.WARNING : Section.Tone.PLAIN,
        Widgets.signedBytes(change),
        "since " + baseline + ". The most growth is under " + Widgets.text(grown.get(0), "holder"));
    section.introduce(
        "What has grown since "
            + baseline
            + ", by holder and class. In all, the heap changed by "
            + Widgets.signedBytes(change)
            + ".");
    Table.add(section, grown, "shallow_delta");
  }

  public static void histogram(Section section) {
    List<Row> rows = section.query("histogram()");
    if (rows.isEmpty()) {
      section.nothing("No root reaches any object.");
      return;
    }
    section.introduce(
        "Objects by class. Shallow is their own size, and retained is at least what would be freed with them.");
    Table.add(section, rows, "shallow", MOST_CLASSES);
  }

  public static void threads(Section section) {
    List<Row> rows =
        section.query(
            "select name, retained, state, daemon, app_frame, stack from threads() order by name = \"main\" desc, retained desc limit "
                + MOST_THREADS);
    if (rows.isEmpty()) {
      section.nothing("The dump records no threads.");
      return;
    }
    List<Row> states =
        section.query("select state, count(*) n from threads() group by state order by n desc");
    section.introduce(
        Units.count(Widgets.sum(states, "n"), "thread")
            + ": the main one, and then by what each retains with its stack and its thread locals.");
    section.html.in(
        "p.badges",
        () ->
            states.stream()
                .filter(row -> row.get("state") != null)
                .forEach(
                    row ->
                        section.html.add(
                            "span.badge",
                            Widgets.words(Widgets.text(row, "state"))
                                + ": "
                                + NumberFormats.count(row.getLong("n")))));
    Table.add(section, rows, "retained", MOST_THREADS);
    section.sayIfCut(rows.size(), Widgets.sum(states, "n"), "thread");
  }

  public static void waste(Section section) {
    List<Row> rows = section.query("select holder, bytes, problem, count, class from waste()");
    if (rows.isEmpty()) {
      section.foundNone("No collection is empty, sparse or full of boxes.", "waste");
      return;
    }
    section.headline(
        Section.Tone.PLAIN,
        Widgets.bytes(Widgets.sum(rows, "bytes")),
        "could be saved in empty, sparse and boxed collections");
    section.introduce(
        "Collections that are empty, mostly unused or full of boxed numbers, and the bytes that could be saved.");
    Table.add(section, rows, "bytes");
  }

  public static void duplicates(Section section, boolean showsText) {
    String text = showsText ? ", min(substr(text, 1, 200)) example" : "";
    String query =
        "select holder, sum(bytes) bytes, sum(count) objects, count(*) contents, class"
            + text
            + " from duplicates() group by holder, class order by 2 desc";
    List<Row> rows = section.query(query);
    if (rows.isEmpty()) {
      section.foundNone("No two strings or arrays were found to be equal.", "duplicates");
      return;
    }
    section.headline(
        Section.Tone.PLAIN,
        Widgets.bytes(Widgets.sum(rows, "bytes")),
        "could be saved by sharing equal strings and arrays");
    section.introduce(
        "Strings and arrays that repeat, by their usual holder, and the bytes that one copy of each content would save.");
    Table.add(section, rows, "bytes");
  }

  public static void bitmaps(Section section) {
    List<Row> rows = section.query("select holder, bytes, width, height, copies from bitmaps()");
    long unknown = rows.stream().filter(row -> row.get("bytes") == null).count();
    String pixels =
        Widgets.bytes(Widgets.sum(rows, "bytes")) + " of pixels, in the heap or in native memory.";
    String size =
        unknown == 0
            ? " with " + pixels
            : unknown == rows.size()
                ? ", whose size the dump does not record."
                : ". The dump does not record the size of "
                    + NumberFormats.count(unknown)
                    + ". The others have "
                    + pixels;
    tableOrOmit(section, rows, Units.count(rows.size(), "bitmap") + size);
  }

  public static void buffers(Section section) {
    List<Row> rows =
        section.query(
            "select holder, sum(bytes) bytes, count(*) count, kind from buffers() where bytes > 0 and not holder like \"(BasicImageReader|PerfCounter)\\..*\" group by holder, kind order by 2 desc");
    tableOrOmit(
        section,
        rows,
        Widgets.bytes(Widgets.sum(rows, "bytes"))
            + " outside the heap. No slice is counted twice, and the JDK's own module image and counters are left out.");
  }

  public static void loaders(Section section) {
    // Sizing loaders takes a pass over the heap, and one alone has nothing to be compared with.
    if (Widgets.sum(section.query("select count(distinct c.@loader) n from classes() c"), "n")
        < 2) {
      section.omit();
      return;
    }
    List<Row> rows = section.query(LOADERS);
    List<Row> stale =
        rows.stream().filter(row -> STALE.contains(Widgets.text(row, "status"))).toList();
    if (!stale.isEmpty()) {
      section.headline(
          Section.Tone.WARNING,
          Units.count(stale.size(), "loader"),
          "closed or duplicated, and still held, with "
              + Widgets.bytes(Widgets.sum(stale, "bytes")));
    }
    tableOrOmit(section, rows, ABOUT_LOADERS);
  }

  public static void properties(Section section) {
    List<Row> rows = section.query("properties()");
    if (rows.isEmpty()) {
      section.omit();
    } else {
      Table.add(section, rows, "");
    }
  }

  private static void tableOrOmit(Section section, List<Row> rows, String lead) {
    if (rows.isEmpty()) {
      section.omit();
    } else {
      section.introduce(lead);
      Table.add(section, rows, "bytes");
    }
  }
}
