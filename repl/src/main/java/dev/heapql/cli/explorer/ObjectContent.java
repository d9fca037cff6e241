package dev.heapql.cli.explorer;

import static java.util.stream.Collectors.joining;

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
import java.util.Set;
import java.util.stream.Collectors;

/** What is in an object: its fields and its elements. */
final class ObjectContent {
  private static final int ROWS_OF_ELEMENTS = 25;
  private static final int MOST_PRIMITIVES = 256;

  private final long address;

  /** How a query names the object. */
  private final String it;

  ObjectContent(long address) {
    this.address = address;
    this.it = Quoted.objectAt(address);
  }

  void fields(Section section) {
    HeapObject object = section.object(address);
    if (object.fieldNames().isEmpty()) {
      section.omit();
      return;
    }
    List<Row> fields = section.query("fields(" + it + ")");
    Set<String> references =
        section.read(
            "references(from " + it + ")",
            result ->
                result.stream().map(row -> Widgets.text(row, "field")).collect(Collectors.toSet()));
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
                      () ->
                          fields.forEach(
                              field -> html.in("tr", () -> field(section, field, references))));
                }));
  }

  private void field(Section section, Row field, Set<String> references) {
    Html html = section.html;
    String name = Widgets.text(field, "name");
    html.add("td.code.key", Safe.line(name));
    new CellWriter(section).write(field, 1);
    // A shadowed field is Base::name here, and only its name among the references.
    String reference = name.replaceFirst(".*::", "");
    if (field.get("value") instanceof HeapObject target && references.contains(reference)) {
      Destination clearing = new Destination.Clearing(address, reference, target.address());
      html.add("td.number", Widgets.bytes(target.retainedSize()));
      html.in("td.number", () -> section.widgets.action("If cleared", clearing));
    } else {
      html.add("td", "", "colspan", "2");
    }
  }

  void elements(Section section) {
    HeapObject object = section.object(address);
    if (object.hasEntries()) {
      writeElements(
          section,
          "select e.key key, e.value value, "
              + retainedOf("e.value")
              + " from entries("
              + it
              + ") e");
    } else if (object.hasElements() && object.className().matches("[a-z]+\\[]")) {
      writePrimitives(section);
    } else if (object.hasElements() && object.className().endsWith("[]")) {
      introduceElements(section);
      new Listing(
              "select field, source, target, target.@retained retained from references(from "
                  + it
                  + ")",
              "retained",
              "It refers to nothing.",
              "source")
          .writeExcerpt(section, ROWS_OF_ELEMENTS);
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
    introduceElements(section);
    new Listing(query, "retained", "It is empty.").writeExcerpt(section, ROWS_OF_ELEMENTS);
  }

  /** Numbers are short, so many fit on a line. */
  private void writePrimitives(Section section) {
    introduceElements(section);
    String query = "select e value from elements(" + it + ") e";
    section.cite(query);
    RowWindow window = RowWindow.read(section, query, 0, MOST_PRIMITIVES);
    if (window.rows().isEmpty()) {
      section.foundNone("It is empty.", "elements");
      return;
    }
    String values =
        window.rows().stream()
            .map(row -> Safe.line(String.valueOf(row.get(0))))
            .collect(joining(", "));
    section.html.add("pre.card.text", window.hasMore() ? values + ", …" : values);
  }

  private void introduceElements(Section section) {
    Object size =
        section.read("select o.@size size from " + it + " o", Result::toList).get(0).get("size");
    if (size instanceof Long count && count > 0) {
      section.introduce(Units.count(count, "element") + ".");
    }
  }

  /** A column with the retained size of a value, if that is an object. */
  static String retainedOf(String value) {
    return "case when %s instanceof java.lang.Object then %s.@retained end retained"
        .formatted(value, value);
  }
}
