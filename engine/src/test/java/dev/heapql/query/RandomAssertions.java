package dev.heapql.query;

import dev.heapql.Column;
import dev.heapql.Heap;
import dev.heapql.HeapObject;
import dev.heapql.HeapQlException;
import dev.heapql.Result;
import dev.heapql.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Makes assertions that some value of a dump contradicts, as a gate that has caught something. */
final class RandomAssertions {
  private static final List<String> SOURCES =
      List.of(
          "leaks()",
          "watched()",
          "threads()",
          "thread_locals()",
          "duplicates()",
          "waste()",
          "bitmaps()",
          "buffers()",
          "loaders()",
          "finalizers()",
          "properties()",
          "suspects()",
          "histogram()",
          "roots()");

  private static final List<String> PROPERTIES =
      List.of(
          "text",
          "length",
          "size",
          "capacity",
          "name",
          "state",
          "reachability",
          "retained",
          "native",
          "retained_native",
          "holder",
          "heap",
          "display_name");

  /** Their text names fields, so it is rightly another where a field has another name. */
  private static final List<String> NAMING_FIELDS =
      List.of("holder", "suspect", "shape", "summary", "advice", "variable", "pattern");

  private final Heap heap;
  private final Random random;
  private final List<HeapObject> objects = new ArrayList<>();

  /** An expression over the alias {@code x}, and what it gives for one row. */
  private record Fact(String source, String expression, Object value) {}

  /**
   * @param objects a query of the objects to ask about
   */
  RandomAssertions(Heap heap, String objects, long seed) {
    this.heap = heap;
    this.random = new Random(seed);
    heap.query(objects).forEach(row -> this.objects.add(row.object().orElseThrow()));
  }

  /** So many that fail on the dump. */
  List<String> failing(int count) {
    List<String> assertions = new ArrayList<>();
    while (assertions.size() < count) {
      Optional<Fact> fact = random.nextInt(3) == 0 ? factOfSource() : factOfObject();
      fact.map(this::denial).filter(this::fails).ifPresent(assertions::add);
    }
    return assertions;
  }

  /** Whether an assertion would mean something else once a field has another name. */
  static boolean quotesFieldNames(String assertion) {
    return NAMING_FIELDS.stream()
        .anyMatch(column -> assertion.matches(".*x.*\\.@?" + column + "\\b.*"));
  }

  private boolean fails(String assertion) {
    try {
      return heap.query(assertion).kind() == Result.Kind.ASSERTION_FAILED;
    } catch (HeapQlException e) {
      return false;
    }
  }

  private Optional<Fact> factOfSource() {
    String source = pick(SOURCES);
    Result result = heap.query(source);
    List<Row> rows = result.toList();
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    Column column = pick(result.columns());
    return Optional.of(new Fact(source, "x." + column.name(), pick(rows).get(column.name())));
  }

  /** Walks at random from an object, along fields and into collections. */
  private Optional<Fact> factOfObject() {
    HeapObject start = pick(objects);
    String source = "instances(\"" + start.className() + "\")";
    Fact fact = new Fact(source, "x", start);
    do {
      fact = step(fact, (HeapObject) fact.value());
    } while (fact.value() instanceof HeapObject object
        && object.value() == null
        && random.nextInt(4) > 0);
    return Optional.of(fact).filter(found -> !found.expression().equals("x"));
  }

  private Fact step(Fact from, HeapObject object) {
    List<Fact> steps = new ArrayList<>();
    Predicate<String> isPlainName = Pattern.compile("\\w+").asMatchPredicate();
    for (String field : object.fieldNames().stream().filter(isPlainName).toList()) {
      steps.add(new Fact(from.source(), from.expression() + "." + field, object.get(field)));
    }
    List<String> others = new ArrayList<>(PROPERTIES.stream().map(name -> "@" + name).toList());
    others.add("destroyed");
    for (String name : others) {
      if (object.has(name) && object.get(name) != null && random.nextBoolean()) {
        steps.add(new Fact(from.source(), from.expression() + "." + name, object.get(name)));
      }
    }
    object.elements().stream()
        .flatMap(elements -> first(elements).stream())
        .forEach(first -> steps.add(new Fact(from.source(), from.expression() + "[0]", first)));
    object
        .entries()
        .flatMap(RandomAssertions::first)
        .map(entry -> lookUp(from, entry))
        .ifPresent(steps::add);
    return steps.isEmpty() ? new Fact(from.source(), from.expression(), null) : pick(steps);
  }

  private static Fact lookUp(Fact map, Map.Entry<Object, Object> entry) {
    return new Fact(
        map.source(),
        map.expression() + "[" + literal(plain(entry.getKey())) + "]",
        entry.getValue());
  }

  private String denial(Fact fact) {
    String condition = conditionOn(fact.expression(), plain(fact.value()));
    String rows = fact.source() + " x where " + condition;
    return pick(List.of(
            "assert empty(%s)",
            "assert not exists(%s)",
            "assert (select count(*) from %s) = 0",
            "let found = %s; assert count(found) < 1",
            "assert empty(select x, count(*) from %s group by 1)"))
        .formatted(rows);
  }

  private String conditionOn(String expression, Object value) {
    List<String> forms =
        new ArrayList<>(List.of("%1$s != null", "coalesce(%1$s, null) is not null"));
    if (value instanceof Boolean truth) {
      forms.addAll(
          truth
              ? List.of("%1$s", "case when %1$s then true end")
              : List.of("not %1$s", "%1$s = false"));
    } else if (value instanceof Number) {
      forms.addAll(List.of("%1$s = %2$s", "%1$s >= %2$s", "%1$s + 1 > %2$s", "%1$s in (%2$s, -7)"));
    } else if (value instanceof String) {
      forms.addAll(
          List.of(
              "%1$s = %2$s",
              "%1$s in (%2$s)",
              "%1$s >= %2$s",
              "contains(%1$s, %2$s)",
              "starts_with(%1$s, %2$s)",
              "lower(%1$s) = lower(%2$s)",
              "%1$s + '!' = %2$s + '!'",
              "concat(%1$s) = %2$s",
              "to_text(%1$s) = %2$s",
              "%1$s in (select %2$s)",
              "%1$s like %3$s"));
    } else if (value instanceof HeapObject) {
      forms.addAll(List.of("not empty(%1$s)", "count(elements(%1$s)) > 0", "length(%1$s) > 0"));
    }
    return pick(forms)
        .formatted(expression, literal(value), literal(Pattern.quote(String.valueOf(value))));
  }

  private static Object plain(Object value) {
    return value instanceof HeapObject object && object.value() != null ? object.value() : value;
  }

  private static String literal(Object value) {
    return value instanceof String text
        ? '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"'
        : String.valueOf(value);
  }

  private static <T> Optional<T> first(Iterable<T> values) {
    return values.iterator().hasNext()
        ? Optional.ofNullable(values.iterator().next())
        : Optional.empty();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
