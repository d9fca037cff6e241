package dev.heapql.cli.explorer;

import static java.util.Objects.requireNonNull;

import dev.heapql.HeapObject;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.cli.page.CellWriter;
import dev.heapql.cli.page.Destination;
import dev.heapql.cli.page.Html;
import dev.heapql.cli.page.Section;
import dev.heapql.cli.page.Widgets;
import dev.heapql.cli.text.Quoted;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.Units;
import java.util.List;
import java.util.Objects;

/** What is in an object: its fields, its elements and, for a thread, its stack. */
final class ObjectContent {
  private static final int ROWS_OF_ELEMENTS = 25;
  private static final int MOST_FRAMES = 300;

  private final long address;

  /** How a query names the object. */
  private final String it;

  ObjectContent(long address) {
    this.address = address;
    this.it = Quoted.objectAt(address);
  }

  void fields(Section section) {
    HeapObject object = object(section);
    if (object.fieldNames().isEmpty()) {
      section.omit();
      return;
    }
    List<Row> fields = section.query("fields(" + it + ")");
    Html html = section.html;
    html.in(
        "div.table.paged",
        () ->
            html.in(
                "table",
                () -> {
                  html.in(
                      "thead",
                      () ->
                          html.in(
                              "tr",
                              () ->
                                  html.add("th", "Name", "scope", "col")
                                      .add("th", "Value", "scope", "col")
                                      .add("th.number", "Retained", "scope", "col")
                                      .add("td", "")));
                  html.in(
                      "tbody",
                      () -> fields.forEach(field -> html.in("tr", () -> field(section, field))));
                }));
  }

  private void field(Section section, Row field) {
    Html html = section.html;
    String name = Widgets.text(field, "name");
    html.add("td.code.key", Safe.line(name));
    new CellWriter(section).write(field, 1);
    if (field.get("value") instanceof HeapObject target) {
      // A shadowed field is Base::name here, and only its name among the references.
      Destination clearing =
          new Destination.Clearing(address, name.replaceFirst(".*::", ""), target.address());
      html.add("td.number", Widgets.bytes(target.retainedSize()));
      html.in("td.number", () -> section.widgets.action("If cleared", clearing));
    } else {
      html.add("td", "", "colspan", "2");
    }
  }

  void elements(Section section) {
    HeapObject object = object(section);
    if (object.hasEntries()) {
      writeElements(
          section,
          "select e.key key, e.value value, "
              + retainedOf("e.value")
              + " from entries("
              + it
              + ") e");
    } else if (object.hasElements()) {
      writeElements(section, "select e value, " + retainedOf("e") + " from elements(" + it + ") e");
    } else {
      // A collection that cannot be read is a doubt, and so keeps its section.
      section.read(
          "select o.@size from "
              + it
              + " o where o instanceof java.util.Map or o instanceof java.util.Collection",
          Result::toList);
      section.omit();
    }
  }

  private void writeElements(Section section, String query) {
    Object size =
        section.read("select o.@size size from " + it + " o", Result::toList).get(0).get("size");
    if (size instanceof Long count && count > 0) {
      section.introduce(Units.count(count, "element") + ".");
    }
    new Listing(query, "retained", "It is empty.").writeExcerpt(section, ROWS_OF_ELEMENTS);
  }

  private static String retainedOf(String value) {
    return "case when %s instanceof java.lang.Object then %s.@retained end retained"
        .formatted(value, value);
  }

  void stack(Section section) {
    if (!isThread(section)) {
      section.omit();
      return;
    }
    List<Row> frames =
        section.query("select method, file, line, in_app, locals from frames(" + it + ")");
    if (frames.isEmpty()) {
      section.nothing("The dump records no stack for this thread.");
      return;
    }
    section.introduce(
        "The innermost call first, each with its locals. The application's own calls are bold.");
    section.html.in(
        "ol.card.stack",
        () ->
            frames.stream()
                .limit(MOST_FRAMES)
                .forEach(frame -> section.html.in("li", () -> frame(section, frame))));
    section.sayIfCut(MOST_FRAMES, frames.size(), "frame");
  }

  private static void frame(Section section, Row frame) {
    Html html = section.html;
    html.in(
        frame.getBoolean("in_app") ? "strong" : "span",
        () -> section.widgets.wrappable(Widgets.text(frame, "method")));
    if (frame.get("file") != null) {
      html.add(
          "span.address",
          " "
              + Safe.line(Widgets.text(frame, "file"))
              + (frame.get("line") == null ? "" : ":" + frame.get("line")));
    }
    for (Object local : (List<?>) Objects.requireNonNullElse(frame.get("locals"), List.of())) {
      if (local instanceof HeapObject object) {
        html.in(
            "div.local",
            () -> {
              section.widgets.object(object);
              html.add("span.address", " " + Widgets.bytes(object.retainedSize()));
            });
      }
    }
  }

  void threadLocals(Section section) {
    if (isThread(section)) {
      new Listing(
              "select variable, value, "
                  + retainedOf("value")
                  + " from thread_locals("
                  + it
                  + ") order by 3 desc",
              "retained",
              "")
          .writeExcerpt(section);
    } else {
      section.omit();
    }
  }

  private boolean isThread(Section section) {
    return section
        .read("select o instanceof java.lang.Thread yes from " + it + " o", Result::toList)
        .get(0)
        .getBoolean("yes");
  }

  private HeapObject object(Section section) {
    return requireNonNull(
        section.read("select o from " + it + " o", Result::toList).get(0).getObject("o"));
  }
}
