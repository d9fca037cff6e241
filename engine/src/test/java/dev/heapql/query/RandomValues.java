package dev.heapql.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes up the expressions of {@link RandomStatements}, over the rows that are in scope. */
final class RandomValues {
  /** A correlated subquery is written only where it runs no more often than this. */
  private static final long MOST_RUNS = 600;

  private static final int DEEPEST = 3;

  /** A thing is an object of the {@link Warehouse}'s classes. Any value may be null. */
  enum Kind {
    THING,
    OBJECT,
    NUMBER,
    REAL,
    TEXT,
    COLOUR,
    MIXED,
    LIST
  }

  record Value(String text, Kind kind) {}

  private final RandomStatements statements;
  private final Random random;
  private final List<Value> visible;
  private final long rows;
  private int depth;

  /**
   * Makes a scope.
   *
   * @param rows how often an expression is evaluated by the worst plan
   */
  RandomValues(RandomStatements statements, List<Value> visible, long rows) {
    this.statements = statements;
    this.random = statements.random;
    this.visible = visible;
    this.rows = rows;
  }

  long rows() {
    return rows;
  }

  boolean affordsSubqueries() {
    return rows <= MOST_RUNS && !visible.isEmpty();
  }

  /** The scope after a join with so many rows. */
  RandomValues with(List<Value> columns, long size) {
    return new RandomValues(
        statements, Stream.concat(visible.stream(), columns.stream()).toList(), rows * size);
  }

  /** A scope of some columns alone, which are read as often as these. */
  RandomValues only(List<Value> columns) {
    return new RandomValues(statements, columns, rows);
  }

  Value any() {
    Kind kind = random.nextInt(3) == 0 ? Kind.NUMBER : statements.pick(List.of(Kind.values()));
    return new Value(of(kind), kind);
  }

  String of(Kind kind) {
    if (isDeepEnough() || random.nextInt(3) > 0) {
      return column(kind);
    }
    return deeper(
        () ->
            switch (random.nextInt(6)) {
              case 0 -> "case when %s then %s end".formatted(condition(), of(kind));
              case 1 -> "coalesce(%s, %s)".formatted(of(kind), of(kind));
              case 2 -> statements.scalar(kind, ofSubquery());
              default -> computed(kind);
            });
  }

  String condition() {
    return isDeepEnough() ? simpleCondition() : deeper(this::anyCondition);
  }

  /** A condition between these rows and others, mostly of a kind that needs no loop. */
  String link(RandomValues other) {
    Kind key = statements.pick(List.of(Kind.NUMBER, Kind.TEXT, Kind.COLOUR, Kind.REAL, Kind.MIXED));
    return switch (random.nextInt(13)) {
      case 0, 1, 2 -> column(Kind.THING) + " = " + other.column(Kind.THING);
      case 3 -> column(Kind.OBJECT) + " = " + other.column(Kind.OBJECT);
      case 4 -> column(Kind.THING) + ".address = " + other.column(Kind.OBJECT) + ".address";
      case 5 -> "(%s or %s)".formatted(link(other), other.link(this));
      case 6 -> link(other) + " and " + other.link(this);
      case 7 -> "%s in (%s, %s)".formatted(column(key), other.column(key), other.column(key));
      case 8 -> "%s in %s.links".formatted(column(Kind.THING), other.column(Kind.THING));
      case 9 -> column(Kind.NUMBER) + " < " + other.column(Kind.NUMBER);
      case 10 ->
          "%2$s > 1 and %1$s = %2$s - 1".formatted(column(Kind.NUMBER), other.column(Kind.NUMBER));
      default -> column(key) + " = " + other.column(key);
    };
  }

  /** A value that takes no more than reading fields. */
  String column(Kind kind) {
    List<String> choices = new ArrayList<>();
    for (Value value : visible) {
      if (value.kind() == kind || (kind == Kind.OBJECT && value.kind() == Kind.THING)) {
        choices.add(value.text());
      }
      membersOf(value.kind(), kind).forEach(member -> choices.add(value.text() + "." + member));
    }
    return choices.isEmpty() ? constant(kind) : statements.pick(choices);
  }

  private static List<String> membersOf(Kind owner, Kind kind) {
    if (owner == Kind.OBJECT) {
      return switch (kind) {
        case NUMBER -> List.of("shallow");
        case TEXT -> List.of("class.name");
        case OBJECT -> List.of("dominator");
        default -> List.of();
      };
    }
    if (owner != Kind.THING) {
      return List.of();
    }
    return switch (kind) {
      case THING -> List.of("owner");
      case NUMBER -> List.of("id", "id", "number", "box", "owner.id", "score");
      case REAL -> List.of("real", "wide");
      case TEXT -> List.of("word", "label", "owner.word");
      case COLOUR -> List.of("colour");
      case MIXED -> List.of("mixed", "mixed", "class");
      case OBJECT, LIST -> List.of();
    };
  }

  private String constant(Kind kind) {
    return switch (kind) {
      case THING, OBJECT ->
          statements
              .pick(List.of("Owner.ALL[%d]", "(Owner where id = %d)"))
              .formatted(random.nextInt(Warehouse.OWNERS));
      case NUMBER -> "(0 + " + random.nextInt(8) + ")";
      case REAL -> "0.1";
      case TEXT -> "lower('" + statements.pick(Warehouse.TEXTS) + "')";
      case COLOUR -> "Colour.RED";
      case MIXED -> "Part.ALL[" + random.nextInt(Warehouse.PARTS) + "].mixed";
      case LIST -> "split(" + column(Kind.TEXT) + ", 'a')";
    };
  }

  private String computed(Kind kind) {
    return switch (kind) {
      case NUMBER ->
          switch (random.nextInt(5)) {
            case 0 -> "(%s + %s)".formatted(of(kind), of(kind));
            case 1 -> "(%s %% 7)".formatted(of(kind));
            case 2 -> "length(%s)".formatted(of(Kind.TEXT));
            case 3 -> "twice(%s)".formatted(of(kind));
            default -> "count(%s)".formatted(statements.listOf(Kind.THING, ofSubquery()));
          };
      case REAL -> "(%s / 4)".formatted(of(Kind.NUMBER));
      case TEXT -> "upper(%s)".formatted(of(kind));
      case MIXED ->
          "case when %s then %s else %s end".formatted(condition(), any().text(), any().text());
      default -> column(kind);
    };
  }

  private String anyCondition() {
    Kind key = statements.pick(List.of(Kind.NUMBER, Kind.TEXT, Kind.THING, Kind.MIXED));
    return switch (random.nextInt(14)) {
      case 0 -> "(%s or %s)".formatted(condition(), condition());
      case 1 -> "%s and %s".formatted(condition(), condition());
      case 2 -> "not (%s)".formatted(condition());
      case 3, 4 -> "exists (%s)".formatted(statements.listOf(key, ofSubquery()));
      case 5 -> "%s in (%s)".formatted(column(key), statements.listOf(key, ofSubquery()));
      case 6 -> "%s > %s".formatted(of(Kind.NUMBER), of(Kind.NUMBER));
      case 7 -> link(this);
      default -> simpleCondition();
    };
  }

  private String simpleCondition() {
    return switch (random.nextInt(12)) {
      case 0 -> column(Kind.OBJECT) + " instanceof " + statements.pick(List.of("Part", "Thing"));
      case 1 -> column(Kind.OBJECT) + ".class = " + statements.pick(List.of("Item", "Owner"));
      case 2 -> column(Kind.OBJECT) + " = " + constant(Kind.THING);
      case 3 -> column(Kind.OBJECT) + ".address = " + constant(Kind.THING) + ".address";
      case 4 -> column(Kind.TEXT) + " = " + constant(Kind.TEXT);
      case 5 -> column(Kind.TEXT) + " like '.*a.*'";
      case 6 -> column(Kind.COLOUR) + " != 'GREEN'";
      case 7 -> column(Kind.MIXED) + " != null";
      case 8 -> column(Kind.REAL) + " <= 1";
      case 9 -> column(Kind.NUMBER) + " in (1, 2, 7, 24)";
      default -> column(Kind.NUMBER) + " > " + random.nextInt(4);
    };
  }

  private boolean isDeepEnough() {
    return depth >= DEEPEST || statements.isLongEnough();
  }

  private RandomValues ofSubquery() {
    return affordsSubqueries() ? this : statements.emptyScope();
  }

  private String deeper(Supplier<String> expression) {
    depth++;
    String text = expression.get();
    depth--;
    return text;
  }

  boolean isEmpty() {
    return visible.isEmpty();
  }
}
