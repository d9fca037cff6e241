package dev.heapql.cli.sections;

import static java.util.Objects.requireNonNull;

import dev.heapql.HeapObject;
import dev.heapql.Row;
import dev.heapql.cli.page.Destination;
import dev.heapql.cli.page.Html;
import dev.heapql.cli.page.Section;
import dev.heapql.cli.page.Widgets;
import dev.heapql.cli.text.Quoted;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.Units;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The dominator tree as nested lists, from which the page's script draws a picture to zoom into.
 */
public final class TreeOutline {
  private static final long TOP = 0;
  private static final int GROUPS_OF_HEAP = 1500;
  private static final int GROUPS_OF_OBJECT = 500;

  private final Section section;
  private final Html html;
  private final int mostGroups;
  private final List<Row> groups;
  private final Map<Long, List<Row>> childrenById;

  private TreeOutline(Section section, int mostGroups, String otherArguments) {
    this.section = section;
    this.html = section.html;
    this.mostGroups = mostGroups;
    this.groups =
        section.query(
            "select id, parent, name, count, retained, object.@holder holder, object.@address largest, "
                + section.nativeBytes("retained_native")
                + " native from dominator_tree("
                + mostGroups
                + otherArguments
                + ")");
    this.childrenById =
        groups.stream()
            .collect(Collectors.groupingBy(row -> row.get("parent") instanceof Long id ? id : TOP));
  }

  public static void ofHeap(Section section) {
    TreeOutline outline = new TreeOutline(section, GROUPS_OF_HEAP, "");
    if (outline.groups.isEmpty()) {
      section.nothing("No root reaches any object.");
      return;
    }
    long bytes =
        Widgets.sum(section.query("select sum(o.@retained) bytes from dominators() o"), "bytes");
    outline.write("Reachable heap", bytes, "All that the roots keep alive");
  }

  public static void ofObject(Section section, long address) {
    TreeOutline outline =
        new TreeOutline(section, GROUPS_OF_OBJECT, ", " + Quoted.objectAt(address));
    Row top =
        section.query("select o, o.@retained bytes from " + Quoted.objectAt(address) + " o").get(0);
    HeapObject object = requireNonNull(top.getObject("o"));
    section.html.in("p.subject", () -> section.widgets.object(object));
    if (outline.groups.isEmpty()) {
      section.nothing("It retains no other object.");
    } else {
      outline.write(
          Safe.line(object.identity()), top.getLong("bytes"), "All that would be freed with it");
    }
  }

  private void write(String name, long bytes, String details) {
    section.introduce(
        "A box is the objects of one class. It dominates all that is under it, and is as wide as its retained size. Click one to zoom in, and the top one to go back; or use the arrow keys, Enter and Escape.");
    html.in(
        "div.outline",
        List.of(
            "data-name",
            name,
            "data-bytes",
            Long.toString(bytes),
            "data-size",
            Widgets.bytes(bytes),
            "data-details",
            details),
        () -> listBelow(TOP));
    if (groups.size() == mostGroups) {
      html.add("p.note.cut", "The page has the largest " + Units.count(mostGroups, "group") + ".");
    }
  }

  private void listBelow(long id) {
    List<Row> children = childrenById.get(id);
    if (children != null) {
      html.in("ul", () -> children.forEach(this::item));
    }
  }

  private void item(Row group) {
    long bytes = group.getLong("retained");
    String size = Units.bytes(bytes, group.getLong("native"));
    html.in(
        "li",
        List.of(
            "data-id",
            Widgets.text(group, "id"),
            "data-bytes",
            Long.toString(bytes),
            "data-size",
            size,
            "data-details",
            detailsOf(group)),
        () -> {
          html.add("span", Safe.line(Widgets.text(group, "name")))
              .text(" ")
              .add("span.figure", size);
          section.widgets.action(
              "Open the object", new Destination.OfObject(group.getLong("largest")));
          section.widgets.action(
              "Map it in more detail", new Destination.Subtree(group.getLong("largest")));
          listBelow(group.getLong("id"));
        });
  }

  private static String detailsOf(Row group) {
    long count = group.getLong("count");
    return (count == 1 ? "1 object, at " : Units.count(count, "object") + ". The largest is at ")
        + Units.address(group.getLong("largest"))
        + ", held by "
        + Widgets.text(group, "holder");
  }
}
