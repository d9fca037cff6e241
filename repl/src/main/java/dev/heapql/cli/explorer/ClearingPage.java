package dev.heapql.cli.explorer;

import static java.util.Objects.requireNonNull;

import dev.heapql.HeapObject;
import dev.heapql.NumberFormats;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.cli.page.Destination;
import dev.heapql.cli.page.Section;
import dev.heapql.cli.page.Table;
import dev.heapql.cli.page.Widgets;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.text.Quoted;
import dev.heapql.cli.text.Units;
import java.util.List;

/** What clearing one field of one object would free. */
final class ClearingPage {
  static final String TARGET = "to";

  private final String field;
  private final String reference;

  private ClearingPage(Url url) {
    this.field = url.text("field");
    this.reference =
        "references(from "
            + Quoted.objectAt(url.address())
            + ") where field = "
            + Quoted.forQuery(field)
            + " and target = "
            + Quoted.objectAt(url.address(TARGET));
  }

  static PagePlan plan(Url url) {
    ClearingPage page = new ClearingPage(url);
    return PagePlan.of(url, "If " + page.field + " were cleared", page::write);
  }

  private void write(Section section) {
    List<Row> references = section.read(reference, Result::toList);
    if (references.isEmpty()) {
      throw Failure.usage("that object has no reference '" + field + "'");
    }
    HeapObject source = requireNonNull(references.get(0).getObject("source"));
    HeapObject target = requireNonNull(references.get(0).getObject("target"));
    section.html.in(
        "dl.relations",
        () -> {
          section.widgets.fact("In", () -> section.widgets.object(source));
          section.widgets.fact("Refers to", () -> section.widgets.object(target));
        });
    if (references.size() > 1) {
      section.html.add(
          "p.note", "Several of its fields have that name and that target. This is for them all.");
    }
    List<Row> classes =
        section.query(
            "select o.@class class, count(*) count, sum(o.@shallow) bytes, nullif("
                + section.nativeBytes("sum(o.@native)")
                + ", 0) native from freed("
                + reference
                + ") o group by 1 order by 3 desc");
    if (classes.isEmpty()) {
      section.foundNone(
          "Nothing would be freed: its target is held in another way too.", "objects to free");
    } else {
      section.html.in(
          "dl.tiles",
          () -> {
            section.widgets.fact(
                "Freed",
                Units.bytes(Widgets.sum(classes, "bytes"), Widgets.sum(classes, "native")));
            section.widgets.fact("Objects", NumberFormats.count(Widgets.sum(classes, "count")));
          });
      Table.add(section, classes, "bytes");
    }
    // A query tells references apart only by the names of their fields.
    boolean isShadowed = source.fieldNames().stream().anyMatch(name -> name.endsWith("::" + field));
    if (!source.isClass() && !source.className().endsWith("[]") && !isShadowed) {
      section.html.in(
          "p.actions",
          () ->
              section.widgets.action(
                  "If it were cleared in every instance", inEveryInstance(source.className())));
    }
  }

  private Destination inEveryInstance(String className) {
    return new Destination.Answer(
        "histogram(freed(references(from (objects() o where o.@class = %s)) where field = %s))"
            .formatted(Quoted.forQuery(className), Quoted.forQuery(field)));
  }
}
