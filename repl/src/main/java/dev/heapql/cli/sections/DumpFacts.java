package dev.heapql.cli.sections;

import dev.heapql.NumberFormats;
import dev.heapql.Row;
import dev.heapql.cli.page.Html;
import dev.heapql.cli.page.Section;
import dev.heapql.cli.page.Widgets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What {@code info()} says of the dump, for the head of the page and its summary. */
public final class DumpFacts {
  private final Map<String, Object> values = new LinkedHashMap<>();

  /** Asks for the facts, and writes the summary. */
  public void read(Section summary) {
    for (Row row : summary.query("info()")) {
      Object value = row.get("value");
      String name = Widgets.text(row, "name");
      // The dump's folder would tell a reader the names of a user and a machine.
      if (value != null && !name.equals("file")) {
        values.put(name, value);
      }
    }
    write(summary);
  }

  public Optional<String> damage() {
    return text("damage");
  }

  /** Where and when the dump was taken, in a few short phrases. */
  public List<String> origin() {
    return Stream.of(
            text("vm")
                .map(vm -> vm.equals("HOTSPOT") ? "HotSpot" : vm.equals("DALVIK") ? "Dalvik" : vm),
            text("java_version").map(version -> "Java " + version),
            text("android_api").map(level -> "Android API " + level),
            text("device"),
            text("time").map(time -> time.replace('T', ' ').replaceFirst("(\\.\\d+)?Z$", " UTC")))
        .flatMap(Optional::stream)
        .toList();
  }

  private void write(Section section) {
    Html html = section.html;
    html.in("dl.tiles", () -> tiles(section.widgets));
    html.in(
        "details.more",
        () -> {
          html.add("summary", "All facts about the dump");
          html.in(
              "dl.facts",
              () ->
                  values.forEach((name, value) -> section.widgets.fact(name, shown(name, value))));
        });
  }

  private void tiles(Widgets widgets) {
    widgets.fact(
        "Reachable heap", Widgets.bytes(number("heap_bytes") - number("unreachable_bytes")));
    widgets.fact(
        "Reachable objects",
        NumberFormats.count(number("objects") - number("unreachable_objects")));
    widgets.fact("Classes", NumberFormats.count(number("classes")));
    widgets.fact("Unreachable", Widgets.bytes(number("unreachable_bytes")));
    if (number("activities") > 0) {
      widgets.fact("Activities", NumberFormats.count(number("activities")));
      widgets.fact("Views", NumberFormats.count(number("views")));
    }
  }

  private static String shown(String name, Object value) {
    if (value instanceof Long number) {
      return name.endsWith("_bytes") ? Widgets.bytes(number) : NumberFormats.count(number);
    }
    return value.toString();
  }

  private Optional<String> text(String name) {
    return Optional.ofNullable(values.get(name)).map(Object::toString);
  }

  private long number(String name) {
    return values.get(name) instanceof Long number ? number : 0;
  }
}
