package dev.heapql.cli.sections;

import dev.heapql.Row;
import dev.heapql.cli.page.Section;
import dev.heapql.cli.page.Widgets;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The leaks that one fix would end.
 *
 * @param classes a row of {@link #query} for each class that leaks this way, the largest first
 */
record LeakCause(List<Row> classes) {
  private static final List<String> KEY =
      List.of("pattern", "suspect", "known_leak", "advice", "accepted");

  /** New leaks come first, then the application's own, and then the largest. */
  private static final Comparator<LeakCause> URGENCY =
      Comparator.comparing((LeakCause cause) -> cause.is("accepted"))
          .thenComparing(cause -> cause.is("known_leak"))
          .thenComparingLong(cause -> -cause.sum("bytes") - cause.sum("native"));

  static List<LeakCause> readAll(Section section) {
    return section.query(query(section)).stream()
        .collect(Collectors.groupingBy(LeakCause::keyOf, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(LeakCause::new)
        .sorted(URGENCY)
        .toList();
  }

  private static String query(Section section) {
    return "select "
        + String.join(", ", KEY)
        + ", target.@class class, count(*) n, sum(retained) bytes, "
        + section.nativeBytes("sum(retained_native)")
        + " native, min(target.@address) example, min(case when also_held then target.@address end) held_twice"
        + " from leaks() group by 1, 2, 3, 4, 5, 6 order by bytes + native desc";
  }

  private static List<String> keyOf(Row row) {
    return KEY.stream().map(column -> Widgets.text(row, column)).toList();
  }

  String text(String column) {
    return Widgets.text(classes.get(0), column);
  }

  boolean is(String column) {
    return classes.get(0).getBoolean(column);
  }

  long sum(String column) {
    return Widgets.sum(classes, column);
  }

  /** The address of one of its objects that the fix would not free, if there is any. */
  Optional<Long> heldTwice() {
    return classes.stream()
        .filter(row -> row.get("held_twice") != null)
        .map(row -> row.getLong("held_twice"))
        .findFirst();
  }

  /** The address of the object whose trace stands for all. */
  long example() {
    return heldTwice().orElse(classes.get(0).getLong("example"));
  }
}
