package dev.heapql.cli.explorer;

import static java.util.Objects.requireNonNull;

import dev.heapql.HeapObject;
import dev.heapql.HeapPath;
import dev.heapql.Row;
import dev.heapql.cli.inspect.ObjectOverview;
import dev.heapql.cli.page.Destination;
import dev.heapql.cli.page.Preview;
import dev.heapql.cli.page.Section;
import dev.heapql.cli.page.Widgets;
import dev.heapql.cli.text.Quoted;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.Units;
import java.util.List;
import java.util.Optional;

/** An object: what it is, what is in it, why it is alive, and what it keeps alive. */
final class ObjectPage {
  private static final int MOST_CHARACTERS = 4000;
  private static final int MOST_HOLDERS = 20;

  private final long address;

  /** How a query names the object. */
  private final String it;

  private ObjectPage(long address) {
    this.address = address;
    this.it = Quoted.objectAt(address);
  }

  static PagePlan plan(Url url) {
    ObjectPage page = new ObjectPage(url.address());
    ObjectContent content = new ObjectContent(url.address());
    ThreadContent thread = new ThreadContent(url.address());
    return new PagePlan(
        url,
        "Object " + Units.address(url.address()),
        List.of(
            new PagePlan.Part("about", "", page::about),
            new PagePlan.Part("thread", "Thread", thread::facts),
            new PagePlan.Part("stack", "Stack", thread::stack),
            new PagePlan.Part("thread-locals", "Thread locals", thread::locals),
            new PagePlan.Part("elements", "Elements", content::elements),
            new PagePlan.Part("fields", "Fields", content::fields),
            new PagePlan.Part("path", "Path from a GC root", page::path),
            new PagePlan.Part("referrers", "Referrers", page::referrers),
            new PagePlan.Part("retained", "What it retains", page::retained),
            // Last, as its search takes seconds for an object that half of the heap refers to.
            new PagePlan.Part("holders", "Every holder", page::holders)));
  }

  private void about(Section section) {
    Row facts =
        section
            .query(
                "select o, o.@shallow shallow, o.@retained retained, "
                    + section.nativeBytes("o.@retained_native")
                    + " native, o.@reachability reachability, o.@dominator dominator, o.@holder holder, join(o.@root_kinds, \", \") root from "
                    + it
                    + " o")
            .get(0);
    HeapObject object = requireNonNull(facts.getObject("o"));
    section.html.in("h2.subject", () -> section.widgets.identity(object));
    Preview.of(object, MOST_CHARACTERS).ifPresent(preview -> text(section, preview));
    BitmapGallery.writePicture(section, object);
    section.html.in("dl.tiles", () -> tiles(section.widgets, facts));
    section.html.in("dl.relations", () -> relations(section.widgets, facts, object));
  }

  private void text(Section section, Preview preview) {
    section.html.add("pre.card.text", preview.toString());
    if (preview.isCut()) {
      Url whole =
          Url.of("export")
              .with(Url.QUERY, "select o.@text from " + it + " o")
              .with("format", "csv");
      section.html.in(
          "p.note.cut",
          () ->
              section
                  .html
                  .text("The text goes on. ")
                  .add("a", "Download all of it", "href", whole.toString()));
    }
  }

  private static void tiles(Widgets widgets, Row facts) {
    widgets.fact("Retained", Widgets.bytes(facts.getLong("retained")));
    if (facts.getLong("native") > 0) {
      widgets.fact("Retained, native", Widgets.bytes(facts.getLong("native")));
    }
    widgets.fact("Shallow", Widgets.bytes(facts.getLong("shallow")));
    widgets.fact("Reachability", Widgets.words(Widgets.text(facts, "reachability")));
  }

  private static void relations(Widgets widgets, Row facts, HeapObject object) {
    widgets.fact(
        "Instances",
        () -> widgets.linkedClass(object.isClass() ? object.toString() : object.className()));
    if (facts.get("holder") instanceof String holder) {
      widgets.fact("Holder", holder);
    }
    if (facts.get("dominator") instanceof HeapObject dominator) {
      widgets.fact("Dominator", () -> widgets.object(dominator));
    }
    if (!Widgets.text(facts, "root").isEmpty()) {
      widgets.fact("GC root", Widgets.text(facts, "root"));
    }
  }

  private void path(Section section) {
    Optional<String> query = ObjectOverview.pathQuery(section.object(address), it);
    if (query.isEmpty()) {
      section.nothing("No recorded GC root reaches it.");
      return;
    }
    for (Row row : section.query(query.get())) {
      section.html.in(
          "div.card", () -> section.widgets.trace(requireNonNull(row.getPath("steps"))));
    }
  }

  private void holders(Section section) {
    HeapObject object = section.object(address);
    Optional<String> shortest = ObjectOverview.pathQuery(object, it);
    if (shortest.isEmpty()) {
      section.omit();
      return;
    }
    String query = "all " + shortest.get();
    if (object.isClass()) {
      section.nothing(
          "A class lives as long as its loader, which much of the heap leads to. This query lists the ways, and may take a while.");
      section.cite(query);
      return;
    }
    List<Row> paths = section.query(query);
    if (paths.size() == 1) {
      section.foundNone("It is held for just that one reason.", "other holders");
    } else {
      section.introduce(
          "It is held for "
              + Units.count(paths.size(), "independent reason")
              + ". It is freed only when all of them end.");
      paths.stream()
          .limit(MOST_HOLDERS)
          .forEach(row -> holder(section, requireNonNull(row.getPath("steps"))));
      section.sayIfCut(MOST_HOLDERS, paths.size(), "path");
    }
    section.html.in(
        "p.actions",
        () ->
            section.widgets.action(
                "The fewest references to clear", new Destination.Answer("cuts(" + it + ")")));
  }

  private static void holder(Section section, HeapPath path) {
    String last = path.steps().get(path.steps().size() - 1).reference();
    String title = Safe.line(last.isEmpty() ? path.origin() : last + ", from " + path.origin());
    section.html.in(
        "div.card",
        () -> section.widgets.foldable(title, false, () -> section.widgets.trace(path)));
  }

  private void referrers(Section section) {
    new Listing("references(to " + it + ")", "", "No object refers to it.", "target")
        .writeExcerpt(section);
  }

  private void retained(Section section) {
    section.html.in(
        "p.actions",
        () -> {
          section.widgets.action("As a map", new Destination.Subtree(address));
          section.widgets.action(
              "By class", new Destination.Answer("histogram(retained(" + it + "))"));
        });
    new Listing(
            "select o object, o.@retained retained from dominated(" + it + ") o", "retained", "")
        .writeExcerpt(section);
  }
}
