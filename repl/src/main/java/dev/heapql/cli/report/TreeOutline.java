package dev.heapql.cli.report;

import dev.heapql.Row;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.Units;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The dominator tree as nested lists, from which the page's script draws a picture to zoom into.
 */
final class TreeOutline {
  private static final long TOP = 0;

  private final Html html;
  private final Map<Long, List<Row>> childrenById;

  private TreeOutline(Html html, List<Row> groups) {
    this.html = html;
    this.childrenById =
        groups.stream()
            .collect(Collectors.groupingBy(row -> row.get("parent") instanceof Long id ? id : TOP));
  }

  static void write(Section section) {
    List<Row> groups =
        section.query(
            "select id, parent, name, count, retained, object.@holder holder, object.@address largest, "
                + section.nativeBytes("retained_native")
                + " native from dominator_tree(1500)");
    if (groups.isEmpty()) {
      section.nothing("No root reaches any object.");
      return;
    }
    long heapBytes =
        Widgets.sum(section.query("select sum(o.@retained) bytes from dominators() o"), "bytes");
    section.introduce(
        "A box is the objects of one class. It dominates all that is under it, and is as wide as its retained size. Click one to zoom in, and the top one to go back.");
    section.html.in(
        "div.outline",
        List.of("data-bytes", Long.toString(heapBytes), "data-size", Widgets.bytes(heapBytes)),
        () -> new TreeOutline(section.html, groups).listBelow(TOP));
  }

  private void listBelow(long id) {
    List<Row> children = childrenById.get(id);
    if (children != null) {
      html.in("ul", () -> children.forEach(this::item));
    }
  }

  private void item(Row group) {
    long bytes = group.getLong("retained");
    String details =
        (group.getLong("count") == 1
                ? "1 object, at "
                : Units.count(group.getLong("count"), "object") + ". The largest is at ")
            + Units.address(group.getLong("largest"))
            + ", held by "
            + Widgets.text(group, "holder");
    html.in(
        "li",
        List.of(
            "data-bytes",
            Long.toString(bytes),
            "data-size",
            Units.bytes(bytes, group.getLong("native")),
            "data-details",
            details),
        () -> {
          html.add("span", Safe.line(Widgets.text(group, "name")));
          listBelow(group.getLong("id"));
        });
  }
}
