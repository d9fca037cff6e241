package dev.heapql.cli.inspect;

import dev.heapql.Column;
import dev.heapql.HeapObject;
import dev.heapql.NumberFormats;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.cli.format.Cells;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.Widths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** What an object is, why it is alive, and what is in it. The caller lays that out. */
public final class ObjectOverview {
  private static final String FACTS =
      """
      select o.@shallow shallow, o.@retained retained, %s o.@reachability reachability,
        o.@dominator dominator
      from $it o""";

  private static final String CLASSES =
      """
      select it.@class name, count(*) count, retained_sum(it) bytes from %s
      where it instanceof java.lang.Object group by 1 order by 3 desc, 2 desc""";

  private static final int NARROWEST_NAME = 12;
  private static final int MOST_CLASSES = 3;

  private final HeapObject object;
  private final Function<String, Result> queries;

  /** A field, element or entry. */
  public record Member(@Nullable Object key, @Nullable Object value) {
    /** The object that it holds, if any. */
    public @Nullable HeapObject held() {
      return value instanceof HeapObject held ? held : null;
    }

    /** A value for each of the {@link ObjectOverview#memberColumns}. */
    public List<@Nullable Object> cells() {
      HeapObject held = held();
      if (held == null) {
        return Arrays.asList(key, value, null, null);
      }
      boolean isCollection = held.hasEntries() || held.hasElements();
      return Arrays.asList(
          key, value, isCollection ? held.get("@size") : null, held.retainedSize());
    }
  }

  /** Takes what runs a query in which {@code $it} is the object. */
  public ObjectOverview(HeapObject object, Function<String, Result> queries) {
    this.object = object;
    this.queries = queries;
  }

  /** The query for what was typed: an address, an object as results show it, or a query. */
  public static String queryFor(String typed) {
    return typed
        .replaceFirst("^(?:[^\\s@]+@)?(0[xX]\\p{XDigit}+)$", "object($1)")
        .replaceFirst("^class (\\S+)$", "$1.class");
  }

  /** The object that a row of that query stands for. */
  public static Optional<HeapObject> subjectOf(Row row) {
    return row.object().or(() -> Optional.ofNullable(Cells.objectOf(row)));
  }

  /** Its readable text, if it has one. This is not yet safe to print. */
  public Optional<String> text() {
    return Optional.of(object.toString())
        .filter(text -> !object.isClass() && !text.equals(object.identity()));
  }

  /** Its sizes, reachability and dominator, by name. */
  public Map<String, String> facts() {
    boolean hasNative = Cells.hasNativeBytes(queries.apply(Cells.NATIVE_PROBE).columns());
    String query = FACTS.formatted(hasNative ? "nullif(o.@retained_native, 0) native," : "");
    Map<String, String> facts = new LinkedHashMap<>();
    for (Row row : queries.apply(query)) {
      for (Column column : row.columns()) {
        Object value = row.get(column.name());
        if (value instanceof HeapObject owner) {
          facts.put(column.name(), Safe.line(owner.identity()));
        } else if (value != null) {
          facts.put(column.name(), Cells.readable(value, column));
        }
      }
    }
    return facts;
  }

  /**
   * Lines on the classes of its keys and values, or of its elements. A reader sees only the first
   * few of a collection, so this says what all of it is.
   */
  public Map<String, List<String>> classesOfContent(int width) {
    Map<String, List<String>> parts = new LinkedHashMap<>();
    if (object.hasEntries()) {
      parts.put("keys", classesOf("(select e.key it from entries($it) e)", width));
      parts.put("values", classesOf("(select e.value it from entries($it) e)", width));
    } else if (object.hasElements() && !object.className().matches("[a-z]+\\[]")) {
      parts.put("elements", classesOf("(select e it from elements($it) e)", width));
    }
    return parts;
  }

  private List<String> classesOf(String rows, int width) {
    List<Row> classes = queries.apply(CLASSES.formatted(rows)).toList();
    int shown = classes.size() > MOST_CLASSES ? MOST_CLASSES - 1 : classes.size();
    List<String> lines = new ArrayList<>();
    for (Row row : classes.subList(0, shown)) {
      lines.add(groupLine(List.of(row), Safe.line(String.valueOf(row.get("name"))), width));
    }
    if (shown < classes.size()) {
      List<Row> rest = classes.subList(shown, classes.size());
      lines.add(groupLine(rest, NumberFormats.count(rest.size()) + " other classes", width));
    }
    return lines;
  }

  private static String groupLine(List<Row> classes, String name, int width) {
    long count = classes.stream().mapToLong(row -> row.getLong("count")).sum();
    long bytes = classes.stream().mapToLong(row -> row.getLong("bytes")).sum();
    String start = NumberFormats.count(count) + " × ";
    String end = ", " + NumberFormats.bytes((double) bytes);
    int room = width - start.length() - end.length();
    return start + Widths.shorten(name, Math.max(NARROWEST_NAME, room)) + end;
  }

  /** Its path from a GC root, in the column {@code steps}, unless it is unreachable. */
  public Optional<Result> path() {
    return pathQuery(object, "$it").map(query -> queries.apply("select steps from " + query));
  }

  /** The query for an object's path, as weak as that must be, in which the object has this name. */
  public static Optional<String> pathQuery(HeapObject object, String name) {
    String strength = String.valueOf(object.get("@reachability"));
    return switch (strength) {
      case "UNREACHABLE" -> Optional.empty();
      case "STRONG" -> Optional.of("paths to " + name);
      default -> Optional.of("paths to " + name + " through " + strength);
    };
  }

  public List<Column> memberColumns() {
    return List.of(
        keyColumn(),
        new Column("value", Column.Type.ANY),
        new Column("size", Column.Type.NUMBER),
        new Column("retained", Column.Type.BYTES));
  }

  private Column keyColumn() {
    if (object.hasEntries()) {
      return new Column("key", Column.Type.ANY);
    }
    return object.hasElements()
        ? new Column("index", Column.Type.NUMBER)
        : new Column("name", Column.Type.TEXT);
  }

  /** A collection shows what it holds. {@code fields(…)} still shows how. */
  public Stream<Member> members() {
    if (object.hasEntries()) {
      return streamOf(object.entries().orElseThrow())
          .map(entry -> new Member(entry.getKey(), entry.getValue()));
    }
    if (object.hasElements()) {
      AtomicLong index = new AtomicLong();
      return streamOf(object.elements().orElseThrow())
          .map(element -> new Member(index.getAndIncrement(), element));
    }
    // Not by a query, as it is the object's own session that knows the user's rules.
    return object.fieldNames().stream().map(name -> new Member(name, object.get(name)));
  }

  /** The source that gives all the members of the object of this name. */
  public String membersQuery(String name) {
    String source = object.hasEntries() ? "entries" : object.hasElements() ? "elements" : "fields";
    return source + "(" + name + ")";
  }

  private static <T extends @Nullable Object> Stream<T> streamOf(Iterable<T> items) {
    return StreamSupport.stream(items.spliterator(), false);
  }
}
