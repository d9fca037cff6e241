package dev.heapql.query;

import dev.heapql.query.RandomValues.Kind;
import dev.heapql.query.RandomValues.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Makes up queries on the {@link Warehouse} that use all operators, nested in each other. Unlike
 * {@link RandomQueries} it has no answers for them. Each is cheap enough to run without any rule.
 */
public final class RandomStatements {
  /** What the queries may call. */
  public static final String DEFINITIONS =
      """
      define twice(n) = n + n;
      define pairs(rows) = select a c0, b c1 from rows a, rows b where a.number = b.number;
      define owned(rows, holder) = select r from rows r where r.owner = holder;
      define score on Thing = coalesce(owner.score, 0) + number;
      let chosen = Part where number > 5;
      """;

  /** The most combinations of rows that the worst plan may have to try. */
  private static final long MOST_ROWS = 100_000;

  private static final int MOST_SELECTS = 4;
  private static final int OBJECTS = 3 * Warehouse.ITEMS;
  private static final int REFERENCES = 5 * Warehouse.ITEMS;
  private static final List<String> DIRECTIONS = List.of("", " desc");
  private static final List<Integer> LIMITS = List.of(0, 1, 3, 70, 600, 5000, 17_000);

  /**
   * A query.
   *
   * @param dependsOnOrder whether it may give other rows if a join gives its own in another order
   */
  public record Statement(String text, boolean dependsOnOrder) {}

  /** A query or a source. The text of each column is what follows an alias. */
  private record Table(String text, long rows, List<Value> columns) {
    static Table of(Kind kind, String text, long rows) {
      return new Table(text, rows, List.of(new Value("", kind)));
    }

    static Table ofSelect(String text, long rows, List<Kind> kinds) {
      return new Table(
          text,
          rows,
          IntStream.range(0, kinds.size())
              .mapToObj(i -> new Value(".c" + i, kinds.get(i)))
              .toList());
    }
  }

  /** A from clause with its where clause. */
  private record From(String text, RandomValues values, long rows) {}

  final Random random;
  private int aliases;
  private int selects;
  private boolean dependsOnOrder;

  private RandomStatements(long seed) {
    this.random = new Random(new SplittableRandom(seed).nextLong());
  }

  public static Statement of(long seed) {
    RandomStatements maker = new RandomStatements(seed);
    String text = maker.query(maker.emptyScope()).text();
    return new Statement(text, maker.dependsOnOrder);
  }

  RandomValues emptyScope() {
    return new RandomValues(this, List.of(), 1);
  }

  boolean isLongEnough() {
    return selects >= MOST_SELECTS;
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** A subquery of one column. */
  String listOf(Kind kind, RandomValues outer) {
    From from = from(outer);
    return "select " + from.values().column(kind) + from.text();
  }

  /** A subquery of one value. */
  String scalar(Kind kind, RandomValues outer) {
    From from = from(outer);
    String value = from.values().column(kind);
    if (kind == Kind.NUMBER && random.nextBoolean()) {
      return "(select %s%s)".formatted(aggregate(Kind.NUMBER, from.values()), from.text());
    }
    dependsOnOrder = true;
    return kind == Kind.LIST
        ? "(select list(%s)%s)".formatted(from.values().column(Kind.TEXT), from.text())
        : "(select %s%s%s limit 1)"
            .formatted(value, from.text(), hasOrder(kind) ? pick(List.of("", " order by 1")) : "");
  }

  private Table query(RandomValues outer) {
    From from = from(outer);
    Table body =
        switch (random.nextInt(15)) {
          case 0, 1, 3, 4 -> group(from);
          case 5 -> census();
          case 2, 6 -> combine(project(from), outer);
          default -> project(from);
        };
    return random.nextInt(5) < 2 ? sort(body) : body;
  }

  private Table project(From from) {
    List<Value> items = new ArrayList<>(several(3, i -> from.values().any()));
    if (random.nextInt(5) == 0) {
      // A column of its keys lets a filter above go through the window.
      Kind key = pick(List.of(Kind.TEXT, Kind.TEXT, Kind.NUMBER, Kind.THING, Kind.MIXED));
      items.set(0, new Value(from.values().column(key), key));
      items.add(window(items.get(0).text(), from.values()));
    }
    String start = random.nextInt(4) == 0 ? "select distinct " : "select ";
    return Table.ofSelect(start + listed(items) + from.text(), from.rows(), kindsOf(items));
  }

  private Value window(String key, RandomValues values) {
    String number = values.column(Kind.NUMBER);
    String partition = random.nextInt(4) == 0 ? "" : "partition by " + key;
    String order = " order by " + sortable(pick(List.of(Kind.values())), values) + pick(DIRECTIONS);
    String function;
    if (random.nextInt(3) == 0) {
      dependsOnOrder = true;
      function = pick(List.of("row_number()", "lag(" + number + ")", "lead(" + number + ", 2)"));
    } else if (random.nextInt(4) == 0) {
      order = "";
      function = pick(List.of("count(*)", "min(" + number + ")"));
    } else {
      function = pick(List.of("rank()", "dense_rank()", "sum(" + number + ")"));
    }
    return new Value(function + " over (" + partition + order + ")", Kind.NUMBER);
  }

  private Table group(From from) {
    List<Value> items = new ArrayList<>();
    if (random.nextInt(5) > 0) {
      items.addAll(several(2, i -> from.values().any()));
    }
    String keys = joined(IntStream.rangeClosed(1, items.size()).boxed().toList());
    for (Kind kind : several(3, i -> pick(List.of(Kind.values())))) {
      items.add(new Value(aggregate(kind, from.values()), kind));
    }
    String text =
        "select "
            + listed(items)
            + from.text()
            + (keys.isEmpty() ? "" : " group by " + keys)
            + (random.nextInt(4) == 0 ? " having count(*) > 1" : "");
    return Table.ofSelect(text, keys.isEmpty() ? 1 : from.rows(), kindsOf(items));
  }

  /** Groups the objects of many classes by what every object has. */
  private Table census() {
    String alias = "s" + aliases++;
    Value key =
        pick(
            List.of(
                new Value(".text", Kind.TEXT),
                new Value(".class.name", Kind.TEXT),
                new Value(".shallow", Kind.NUMBER)));
    String text =
        "select @%s c0, count(*) c1, %s(@.shallow) c2 from %s @%s group by 1"
            .formatted(
                key.text(),
                pick(List.of("sum", "max")),
                pick(List.of("objects()", "strings()")),
                pick(List.of("", " where @.shallow > 24")));
    return Table.ofSelect(
        text.replace("@", alias), OBJECTS, List.of(key.kind(), Kind.NUMBER, Kind.NUMBER));
  }

  private String aggregate(Kind kind, RandomValues values) {
    // A column keeps the argument from being a query, which the aggregate would then sum up.
    String number = values.column(Kind.NUMBER);
    dependsOnOrder |= kind == Kind.LIST || kind == Kind.MIXED;
    return switch (kind) {
      case NUMBER ->
          pick(
              List.of(
                  "count(*)",
                  "sum(" + number + ")",
                  "sum(distinct " + number + ")",
                  "count(distinct " + values.column(pick(List.of(Kind.values()))) + ")",
                  "retained_sum(" + values.column(Kind.OBJECT) + ")"));
      case REAL ->
          pick(
              List.of(
                  "sum(" + values.column(kind) + ")",
                  "avg(" + number + ")",
                  "percentile(" + number + ", 0.3)"));
      case LIST -> pick(List.of("list(", "list(distinct ")) + values.column(Kind.MIXED) + ")";
      case THING, OBJECT -> {
        dependsOnOrder = true;
        yield "list(" + values.column(kind) + ")[0]";
      }
      default -> pick(List.of("min(", "max(")) + sortable(kind, values) + ")";
    };
  }

  private static boolean hasOrder(Kind kind) {
    return kind != Kind.THING && kind != Kind.OBJECT && kind != Kind.MIXED;
  }

  /** An object without a value has no order. */
  private static String sortable(Kind kind, RandomValues values) {
    String column = values.column(kind);
    if (kind == Kind.MIXED) {
      return "case when not %1$s instanceof w.* or %1$s instanceof Enum then %1$s end"
          .formatted(column);
    }
    return hasOrder(kind) ? column : column + ".@address";
  }

  private Table combine(Table left, RandomValues outer) {
    From from = from(outer);
    List<Value> items =
        left.columns().stream()
            .map(column -> new Value(from.values().of(column.kind()), column.kind()))
            .toList();
    String operator = pick(List.of(" union ", " union all ", " intersect ", " except "));
    return new Table(
        left.text() + operator + "select " + listed(items) + from.text(),
        left.rows() + from.rows(),
        left.columns());
  }

  private Table sort(Table body) {
    List<Integer> positions =
        IntStream.rangeClosed(1, body.columns().size())
            .filter(position -> hasOrder(body.columns().get(position - 1).kind()))
            .boxed()
            .toList();
    String text = body.text();
    if (!positions.isEmpty() && random.nextInt(5) != 0) {
      text += " order by " + joined(several(2, i -> pick(positions) + pick(DIRECTIONS)));
    }
    if (random.nextInt(3) == 0) {
      return new Table(text, body.rows(), body.columns());
    }
    dependsOnOrder = true;
    int limit = pick(LIMITS);
    return new Table(
        text + " limit " + limit + (random.nextBoolean() ? "" : " offset " + pick(LIMITS)),
        body.rows(),
        body.columns());
  }

  private From from(RandomValues outer) {
    selects++;
    StringBuilder text = new StringBuilder(" from ");
    List<String> where = new ArrayList<>();
    RandomValues scope = outer;
    int sources = selects > MOST_SELECTS ? 1 : pick(List.of(1, 1, 1, 2, 2, 3));
    for (int i = 0; i < sources && (i == 0 || fits(scope, Warehouse.TAGS)); i++) {
      Table table = source(scope);
      String alias = "x" + aliases++;
      List<Value> columns =
          table.columns().stream()
              .map(each -> new Value(alias + each.text(), each.kind()))
              .toList();
      RandomValues before = scope;
      scope = scope.with(columns, table.rows());
      String link = scope.only(columns).link(before);
      if (i > 0 && random.nextBoolean()) {
        String more = random.nextInt(4) == 0 ? " and " + scope.condition() : "";
        text.append(pick(List.of(" join ", " left join ")));
        text.append(table.text() + " " + alias + " on " + link + more);
      } else {
        text.append(i == 0 ? "" : ", ").append(table.text() + " " + alias);
        if (!before.isEmpty() && random.nextInt(4) > 0) {
          where.add(link);
        }
      }
      if (random.nextInt(3) == 0) {
        where.add((random.nextBoolean() ? scope : scope.only(columns)).condition());
      }
    }
    text.append(where.isEmpty() ? "" : " where " + String.join(" and ", where));
    return new From(text.toString(), scope, scope.rows() / outer.rows());
  }

  private Table source(RandomValues scope) {
    if (!isLongEnough() && random.nextInt(3) == 0) {
      boolean isLateral = scope.affordsSubqueries() && random.nextBoolean();
      Table query = query(isLateral ? scope : new RandomValues(this, List.of(), scope.rows()));
      return new Table("(" + query.text() + ")", query.rows(), query.columns());
    }
    List<Table> affordable =
        plainSources(scope).stream().filter(t -> fits(scope, t.rows())).toList();
    return affordable.isEmpty() ? Table.of(Kind.THING, "(Tag limit 1)", 1) : pick(affordable);
  }

  private List<Table> plainSources(RandomValues scope) {
    List<Value> ends =
        List.of(
            new Value(".source", Kind.OBJECT),
            new Value(".target", Kind.OBJECT),
            new Value(".field", Kind.TEXT));
    List<Table> tables =
        new ArrayList<>(
            List.of(
                Table.of(Kind.THING, "Tag", Warehouse.TAGS),
                Table.of(Kind.THING, "Owner", Warehouse.OWNERS),
                Table.of(Kind.THING, "elements(Owner.ALL)", Warehouse.OWNERS),
                Table.of(Kind.THING, "chosen", Warehouse.PARTS / 4),
                Table.of(Kind.THING, "Part", Warehouse.PARTS),
                Table.of(Kind.THING, "Item", Warehouse.ITEMS),
                Table.of(Kind.THING, "Item", Warehouse.ITEMS),
                Table.of(Kind.THING, "instances(Thing)", Warehouse.ITEMS),
                Table.of(Kind.THING, "elements(Item.ALL)", Warehouse.ITEMS),
                Table.of(Kind.OBJECT, "objects()", OBJECTS),
                new Table("references()", REFERENCES, ends),
                new Table("references(from Part)", 8 * Warehouse.PARTS, ends),
                Table.ofSelect(
                    "pairs(Owner)",
                    Warehouse.OWNERS * Warehouse.OWNERS,
                    List.of(Kind.THING, Kind.THING))));
    String thing = scope.column(Kind.THING);
    tables.add(Table.of(Kind.THING, "elements(" + thing + ".links)", 3));
    if (scope.affordsSubqueries()) {
      tables.add(new Table("references(from " + thing + ")", 8, ends));
      tables.add(
          new Table(
              "owned(Part, " + thing + ")", Warehouse.PARTS, List.of(new Value(".r", Kind.THING))));
    }
    return tables;
  }

  private static boolean fits(RandomValues scope, long rows) {
    return scope.rows() * rows <= MOST_ROWS;
  }

  private <T> List<T> several(int most, IntFunction<T> item) {
    return IntStream.range(0, 1 + random.nextInt(most)).mapToObj(item).toList();
  }

  private static List<Kind> kindsOf(List<Value> values) {
    return values.stream().map(Value::kind).toList();
  }

  private static String listed(List<Value> items) {
    return joined(
        IntStream.range(0, items.size()).mapToObj(i -> items.get(i).text() + " c" + i).toList());
  }

  private static String joined(List<?> items) {
    return items.stream().map(String::valueOf).collect(Collectors.joining(", "));
  }
}
