package dev.heapql.query;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes up queries of a text and two numbers, and answers them with nested loops. */
final class RandomQueries {
  /** The most combinations of rows that the nested loops may have to try. */
  private static final long BUDGET = 700_000;

  /** The rows are in order if the query says {@code order by}. */
  record Answered(String text, List<List<Object>> rows, boolean ordered) {}

  private final Random random;
  private final Tables tables;

  RandomQueries(long seed, Tables tables) {
    this.random = new Random(new SplittableRandom(seed).nextLong());
    this.tables = tables;
  }

  Answered query() {
    Answered body = random.nextInt(4) == 0 ? combine(block(), block()) : block();
    return random.nextBoolean() ? sort(body) : body;
  }

  static Comparator<List<Object>> byColumn(int column, boolean descending) {
    Comparator<Object> order = RandomTerms::compare;
    return Comparator.comparing(
        row -> row.get(column), Comparator.nullsLast(descending ? order.reversed() : order));
  }

  private Answered block() {
    Joined joined = new Joined();
    for (int count = 1 + random.nextInt(3); count > 0; count--) {
      joined.addSource();
    }
    RandomTerms terms = joined.terms();
    if (random.nextBoolean()) {
      joined.where.add(terms.condition());
    }
    return random.nextInt(3) == 0 ? group(joined, terms) : project(joined, terms);
  }

  private Answered project(Joined joined, RandomTerms terms) {
    List<RandomTerms.Term> items = List.of(terms.text(), terms.number(), terms.number());
    boolean distinct = random.nextInt(3) == 0;
    Stream<List<Object>> rows =
        joined.rows().map(row -> items.stream().map(item -> item.in(row)).toList());
    String list = items.stream().map(RandomTerms.Term::text).collect(Collectors.joining(", "));
    return new Answered(
        "select " + (distinct ? "distinct " : "") + list + joined.text(),
        (distinct ? rows.distinct() : rows).toList(),
        false);
  }

  private Answered group(Joined joined, RandomTerms terms) {
    RandomTerms.Term key = terms.text();
    RandomTerms.Term input = terms.number();
    int fewest = random.nextInt(3);
    Map<Optional<Object>, List<Object>> groups = new HashMap<>();
    joined
        .rows()
        .forEach(
            row ->
                groups
                    .computeIfAbsent(Optional.ofNullable(key.in(row)), absent -> new ArrayList<>())
                    .add(input.in(row)));
    List<List<Object>> rows = new ArrayList<>();
    groups.forEach(
        (value, inputs) -> {
          List<Long> known =
              inputs.stream().filter(Objects::nonNull).map(Long.class::cast).toList();
          if (inputs.size() > fewest) {
            rows.add(
                Arrays.asList(
                    value.orElse(null),
                    known.stream().reduce(0L, Long::sum),
                    known.stream().distinct().count()));
          }
        });
    String text =
        "select %1$s, sum(%2$s), count(distinct %2$s)%3$s group by 1 having count(*) > %4$d";
    return new Answered(
        text.formatted(key.text(), input.text(), joined.text(), fewest), rows, false);
  }

  private Answered combine(Answered left, Answered right) {
    String operator = List.of("union", "union all", "intersect", "except").get(random.nextInt(4));
    Set<List<Object>> inRight = new HashSet<>(right.rows());
    Stream<List<Object>> rows =
        operator.startsWith("union")
            ? Stream.concat(left.rows().stream(), right.rows().stream())
            : left.rows().stream()
                .filter(row -> inRight.contains(row) == operator.equals("intersect"));
    return new Answered(
        left.text() + " " + operator + " " + right.text(),
        (operator.equals("union all") ? rows : rows.distinct()).toList(),
        false);
  }

  private Answered sort(Answered body) {
    boolean descending = random.nextBoolean();
    int limit = List.of(0, 1, 10, 3000, 1_000_000).get(random.nextInt(5));
    int offset = random.nextInt(3);
    Comparator<List<Object>> order =
        byColumn(1, descending).thenComparing(byColumn(0, false)).thenComparing(byColumn(2, true));
    return new Answered(
        "%s order by 2 %s, 1, 3 desc limit %d offset %d"
            .formatted(body.text(), descending ? "desc" : "asc", limit, offset),
        body.rows().stream().sorted(order).skip(offset).limit(limit).toList(),
        true);
  }

  /** The sources of a query, and their combinations. */
  private final class Joined {
    private final StringBuilder from = new StringBuilder(" from ");
    private final List<RandomTerms.Term> where = new ArrayList<>();
    private List<Tables.Thing[]> combinations = List.<Tables.Thing[]>of(new Tables.Thing[0]);
    private int sources;
    private long budget = BUDGET;

    RandomTerms terms() {
      return new RandomTerms(random, tables, sources, budget);
    }

    void addSource() {
      List<Tables.Table> affordable =
          tables.all().stream().filter(table -> table.things().size() <= budget).toList();
      if (affordable.isEmpty()) {
        return;
      }
      Tables.Table table = affordable.get(random.nextInt(affordable.size()));
      budget /= table.things().size();
      String source = spell(table) + " x" + sources++;
      if (sources == 1 || random.nextInt(3) == 0) {
        from.append(sources == 1 ? "" : ", ").append(source);
        join(table, rows -> true, false);
        if (sources > 1 && (table.equals(tables.items) || random.nextInt(4) > 0)) {
          where.add(terms().link());
        }
        return;
      }
      RandomTerms.Term on = terms().link();
      boolean left = random.nextBoolean();
      from.append(left ? " left join " : " join ").append(source).append(" on ").append(on.text());
      join(table, on::holds, left);
    }

    /** The same rows, by a scan, from a collection, or from one that seems to depend on a row. */
    private String spell(Tables.Table table) {
      return switch (random.nextInt(sources == 0 ? 3 : 4)) {
        case 0 -> "elements(" + table.name() + ".ALL)";
        case 3 -> "elements(coalesce(" + table.name() + ".ALL, x0))";
        default -> table.name();
      };
    }

    private void join(Tables.Table table, Predicate<Tables.Thing[]> on, boolean left) {
      List<Tables.Thing[]> joined = new ArrayList<>();
      for (Tables.Thing[] rows : combinations) {
        int before = joined.size();
        table.things().stream()
            .map(thing -> RandomTerms.with(rows, sources - 1, thing))
            .filter(on)
            .forEach(joined::add);
        if (left && joined.size() == before) {
          joined.add(RandomTerms.with(rows, sources - 1, null));
        }
      }
      combinations = joined;
    }

    Stream<Tables.Thing[]> rows() {
      return combinations.stream()
          .filter(rows -> where.stream().allMatch(test -> test.holds(rows)));
    }

    String text() {
      return from
          + where.stream().reduce(RandomTerms::and).map(all -> " where " + all.text()).orElse("");
    }
  }
}
