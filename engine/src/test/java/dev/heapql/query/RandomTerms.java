package dev.heapql.query;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes up expressions, each with a naive way to evaluate it. Source {@code i} has the alias {@code
 * xi}.
 */
final class RandomTerms {
  /** The current row of each source is in an array. */
  record Term(String text, Function<Tables.Thing[], Object> value) {
    Object in(Tables.Thing[] rows) {
      return value.apply(rows);
    }

    boolean holds(Tables.Thing[] rows) {
      return Boolean.TRUE.equals(in(rows));
    }
  }

  private final Random random;
  private final Tables tables;
  private final int sources;

  /** How many rows subqueries may still read for each combination of the sources. */
  private final long budget;

  RandomTerms(Random random, Tables tables, int sources, long budget) {
    this.random = random;
    this.tables = tables;
    this.sources = sources;
    this.budget = budget;
  }

  @SuppressWarnings("unchecked") // Only values of one sort are ever compared.
  static int compare(Object a, Object b) {
    return ((Comparable<Object>) a).compareTo(b);
  }

  Term number() {
    return switch (random.nextInt(9)) {
      case 0 -> constant((long) random.nextInt(8));
      case 1 ->
          both(
              numberOf(anySource()),
              "+",
              number(),
              (a, b) -> a == null || b == null ? null : (Long) a + (Long) b);
      case 2 -> choice(condition(), numberOf(anySource()), numberOf(anySource()));
      case 3 -> affordable().map(this::aggregate).orElseGet(() -> numberOf(anySource()));
      default -> numberOf(anySource());
    };
  }

  Term text() {
    return textOf(anySource());
  }

  Term condition() {
    return switch (random.nextInt(12)) {
      case 0 -> both(condition(), "and", condition(), (a, b) -> (Boolean) a && (Boolean) b);
      case 1 -> both(condition(), "or", condition(), (a, b) -> (Boolean) a || (Boolean) b);
      case 2 -> not(condition());
      case 3 -> equal(number(), constant(null));
      case 4 -> equal(text(), constant(pick(Tables.TEXTS)));
      case 5 ->
          equal(field(anySource(), "colour", Tables.Thing::colour), constant(pick(Tables.COLOURS)));
      case 6 -> both(text(), "<=", text(), (a, b) -> a != null && b != null && compare(a, b) <= 0);
      case 7 -> among(numberOf(anySource()), List.of(number(), number()));
      case 8, 9 -> affordable().map(this::semiJoin).orElseGet(this::condition);
      default ->
          both(number(), ">", number(), (a, b) -> a != null && b != null && compare(a, b) > 0);
    };
  }

  /**
   * A condition between the last source and an earlier one, mostly of a kind that can be hashed.
   */
  Term link() {
    int last = sources - 1;
    int other = random.nextInt(last);
    return switch (random.nextInt(9)) {
      case 0 -> equal(field(last, "owner", Tables.Thing::owner), row(other));
      case 1 -> equal(row(last), field(other, "owner", Tables.Thing::owner));
      case 2 -> equal(textOf(other), textOf(last));
      case 3 -> both(link(), "or", link(), (a, b) -> (Boolean) a || (Boolean) b);
      case 4 -> and(link(), link());
      case 5 -> and(link(), condition());
      case 6 -> among(numberOf(last), List.of(numberOf(other), numberOf(other)));
      default -> equal(numberOf(last), numberOf(other));
    };
  }

  /** Without parentheses, so that the planner sees two conditions. */
  static Term and(Term a, Term b) {
    return new Term(a.text() + " and " + b.text(), rows -> a.holds(rows) && b.holds(rows));
  }

  private Term aggregate(Tables.Table table) {
    Term link = inside(table).link();
    Term input = numberOf(sources);
    Function<Tables.Thing[], List<Long>> values =
        rows ->
            matches(table, link, rows)
                .map(inner -> (Long) input.in(inner))
                .filter(Objects::nonNull)
                .toList();
    String rest = "(" + input.text() + ") from " + from(table, link) + ")";
    return switch (random.nextInt(3)) {
      case 0 -> new Term("(select count" + rest, rows -> (long) values.apply(rows).size());
      case 1 ->
          new Term("(select sum" + rest, rows -> values.apply(rows).stream().reduce(0L, Long::sum));
      default ->
          new Term(
              "(select max" + rest,
              rows -> values.apply(rows).stream().max(Long::compare).orElse(null));
    };
  }

  private Term semiJoin(Tables.Table table) {
    Term link =
        random.nextInt(4) == 0
            ? among(numberOf(sources), List.of(constant(1L), constant(7L)))
            : inside(table).link();
    if (random.nextBoolean()) {
      return new Term(
          "exists (" + from(table, link) + ")",
          rows -> matches(table, link, rows).findAny().isPresent());
    }
    Term sought = numberOf(anySource());
    Term member = numberOf(sources);
    return new Term(
        "(" + sought.text() + " in (select " + member.text() + " from " + from(table, link) + "))",
        rows ->
            matches(table, link, rows)
                .anyMatch(inner -> Objects.equals(sought.in(rows), member.in(inner))));
  }

  private String from(Tables.Table table, Term where) {
    return table.name() + " x" + sources + " where " + where.text();
  }

  private Stream<Tables.Thing[]> matches(Tables.Table table, Term where, Tables.Thing[] outer) {
    return table.things().stream().map(thing -> with(outer, sources, thing)).filter(where::holds);
  }

  static Tables.Thing[] with(Tables.Thing[] rows, int source, Tables.Thing thing) {
    Tables.Thing[] more = Arrays.copyOf(rows, source + 1);
    more[source] = thing;
    return more;
  }

  private RandomTerms inside(Tables.Table table) {
    return new RandomTerms(random, tables, sources + 1, budget / table.things().size());
  }

  private Optional<Tables.Table> affordable() {
    return tables.all().stream()
        .filter(table -> table.things().size() <= budget && random.nextInt(4) > 0)
        .findFirst();
  }

  private Term numberOf(int source) {
    return switch (random.nextInt(4)) {
      case 0 -> field(source, "id", Tables.Thing::id);
      case 1 -> field(source, "number", Tables.Thing::number);
      case 2 -> field(source, "box", Tables.Thing::box);
      default ->
          field(source, "owner.box", thing -> thing.owner() == null ? null : thing.owner().box());
    };
  }

  private Term textOf(int source) {
    return random.nextBoolean()
        ? field(source, "text", Tables.Thing::text)
        : field(source, "owner.text", thing -> thing.owner() == null ? null : thing.owner().text());
  }

  private static Term row(int source) {
    return new Term("x" + source, rows -> rows[source]);
  }

  private static Term field(int source, String name, Function<Tables.Thing, Object> read) {
    return new Term(
        "x" + source + "." + name, rows -> rows[source] == null ? null : read.apply(rows[source]));
  }

  private static Term constant(Object value) {
    return new Term(
        value instanceof String ? "'" + value + "'" : String.valueOf(value), rows -> value);
  }

  @SuppressWarnings("ReferenceEquality") // Things are objects of the dump, and go by identity.
  private static Term equal(Term left, Term right) {
    return both(
        left, "=", right, (a, b) -> a instanceof Tables.Thing ? a == b : Objects.equals(a, b));
  }

  private static Term among(Term sought, List<Term> members) {
    String list = members.stream().map(Term::text).collect(Collectors.joining(", "));
    return new Term(
        "(" + sought.text() + " in (" + list + "))",
        rows ->
            members.stream().anyMatch(member -> Objects.equals(sought.in(rows), member.in(rows))));
  }

  private static Term not(Term operand) {
    return new Term("(not " + operand.text() + ")", rows -> !operand.holds(rows));
  }

  private static Term choice(Term condition, Term then, Term otherwise) {
    return new Term(
        "case when %s then %s else %s end"
            .formatted(condition.text(), then.text(), otherwise.text()),
        rows -> (condition.holds(rows) ? then : otherwise).in(rows));
  }

  private static Term both(Term left, String operator, Term right, BinaryOperator<Object> apply) {
    String operand = operator.equals("or") || operator.equals("and") ? "(%s)" : "%s";
    return new Term(
        "("
            + operand.formatted(left.text())
            + " "
            + operator
            + " "
            + operand.formatted(right.text())
            + ")",
        rows -> apply.apply(left.in(rows), right.in(rows)));
  }

  private int anySource() {
    return random.nextInt(sources);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
