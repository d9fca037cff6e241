package dev.heapql.query.bind.calls;

import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Operator;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.collections.Containers;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.members.FieldNames;
import dev.heapql.query.ir.Bound;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.RowType;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the calls that a Java programmer types from habit. A dump has no code, so a getter reads
 * the field of its name, and a method of the JDK's values becomes an operator or a function.
 */
final class JavaMethods {
  private static final Pattern GETTER = Pattern.compile("(?:get|is)(\\p{Lu})(.*)");
  private static final Pattern WITH_UNIT =
      Pattern.compile("(plus|minus|of|to)(Weeks|Days|Hours|Minutes|Seconds|Millis)");

  private static final Map<String, Operator> OPERATORS =
      Map.ofEntries(
          Map.entry("isAfter", Operator.GREATER),
          Map.entry("after", Operator.GREATER),
          Map.entry("isBefore", Operator.LESS),
          Map.entry("before", Operator.LESS),
          Map.entry("isEqual", Operator.EQUAL),
          Map.entry("add", Operator.ADD),
          Map.entry("plus", Operator.ADD),
          Map.entry("subtract", Operator.SUBTRACT),
          Map.entry("minus", Operator.SUBTRACT),
          Map.entry("multiply", Operator.MULTIPLY),
          Map.entry("divide", Operator.DIVIDE));

  /** Methods without arguments that are a function of their owner. */
  private static final Map<String, String> FUNCTIONS =
      Map.ofEntries(
          Map.entry("get", "unwrap"),
          Map.entry("getAsInt", "unwrap"),
          Map.entry("getAsLong", "unwrap"),
          Map.entry("getAsDouble", "unwrap"),
          Map.entry("sum", "unwrap"),
          Map.entry("booleanValue", "unwrap"),
          Map.entry("doubleValue", "unwrap"),
          Map.entry("abs", "abs"),
          Map.entry("toPlainString", "to_text"),
          Map.entry("toInstant", "to_time"),
          Map.entry("toEpochMilli", "epoch_millis"),
          Map.entry("getTime", "epoch_millis"),
          Map.entry("toLocalDate", "date"),
          Map.entry("getYear", "year"),
          Map.entry("getMonthValue", "month"),
          Map.entry("getDayOfMonth", "day"),
          Map.entry("getHour", "hour"),
          Map.entry("getMinute", "minute"),
          Map.entry("getSecond", "second"),
          Map.entry("values", "elements"),
          Map.entry("entrySet", "entries"));

  /** Getters of the JDK whose fields have other names. */
  private static final Map<String, String> MEMBERS =
      Map.of(
          "getMessage", "Throwable::detailMessage",
          "getSimpleName", "@simple_name",
          "getPackageName", "@package");

  private final Binder binder;
  private final Expr.MethodCall call;
  private final Expr owner;

  JavaMethods(Binder binder, Expr.MethodCall call) {
    this.binder = binder;
    this.call = call;
    this.owner = call.owner();
  }

  /** The column or field that a getter reads, if its owner is known to have one. */
  Optional<Expr> asOwnField() {
    if (!call.arguments().isEmpty() || !(binder.bind(owner) instanceof Term term)) {
      return Optional.empty();
    }
    RowType row = term.type().row();
    List<HeapClass> classes = term.type().candidates().sample();
    Predicate<String> isOwn =
        name ->
            row != null
                ? row.column(name) != null
                : !classes.isEmpty() && classes.stream().allMatch(type -> declares(type, name));
    return fieldNames().filter(isOwn).findFirst().map(this::member);
  }

  /** The same where only the rows tell the owner's class, as for the elements of a collection. */
  Optional<Bound> bindAsField() {
    // The fields of these names are caches, which are mostly empty.
    if (!call.arguments().isEmpty() || call.name().matches("hashCode|keySet|precision")) {
      return Optional.empty();
    }
    Term object = binder.value(owner);
    return fieldNames()
        .flatMap(name -> binder.compilation.members.find(object, name).stream())
        .findFirst()
        .map(Bound.class::cast);
  }

  /** A call such as {@code Instant.now()} or {@code Duration.ofMinutes(5)}. */
  Optional<Expr> asStatic() {
    String name = Objects.requireNonNullElse(owner.dottedName(), "");
    String method = name.replaceFirst("^java\\.\\w+\\.", "") + "." + call.name();
    if (call.arguments().isEmpty()) {
      return Optional.ofNullable(
          switch (method) {
            case "Instant.now", "ZonedDateTime.now", "OffsetDateTime.now", "LocalDateTime.now" ->
                function("now");
            case "LocalDate.now" -> function("today");
            case "System.currentTimeMillis" -> function("epoch_millis", function("now"));
            default -> null;
          });
    }
    Expr argument = call.arguments().get(0);
    if (call.arguments().size() == 2 && method.equals("Duration.between")) {
      return Optional.of(binary(Operator.SUBTRACT, call.arguments().get(1), argument));
    }
    if (method.equals("String.valueOf")) {
      return Optional.of(function("to_text", argument));
    }
    if (method.matches("Duration\\.of.+")) {
      return unit("of").map(unit -> binary(Operator.MULTIPLY, argument, unit));
    }
    boolean givesArgument =
        method.matches("(Instant|Local\\w+|Duration)\\.parse|UUID\\.fromString|Big\\w+\\.valueOf");
    return givesArgument && call.arguments().size() == 1 ? Optional.of(argument) : Optional.empty();
  }

  /** A method of the JDK's values or maps. */
  Optional<Expr> asBuiltIn() {
    return switch (call.arguments().size()) {
      case 0 -> withoutArguments();
      case 1 -> withArgument(call.arguments().get(0));
      case 2 -> withDefault(call.arguments().get(0), call.arguments().get(1));
      default -> Optional.empty();
    };
  }

  /** What to write instead, for a method that has no rewrite. */
  String hint() {
    String text = owner.span().text();
    return switch (call.name()) {
      case "keySet" -> "Write (select key from entries(%s)).".formatted(text);
      case "stream", "iterator", "forEach", "toArray", "toList" ->
          "Write a query: select e from elements(%s) e where ….".formatted(text);
      case "between", "until" ->
          "Subtract the times, and divide by a unit: (later - earlier) / 1day.";
      case "of" -> "A date is written in quotes, as in '2024-01-05', and a list as in (1, 2, 3).";
      case "getDayOfWeek" -> "Write day_of_week(%s), which is 1 for Monday.".formatted(text);
      case "getEpochSecond" -> "Write floor(epoch_millis(%s) / 1000).".formatted(text);
      case "format" -> "A time prints in ISO 8601. Cut it with date(x) or date_trunc('month', x).";
      case "setScale" -> "Write round(%s, digits).".formatted(text);
      case "getLanguage" -> "Write split(%s, '_')[0].".formatted(text);
      case "getCountry" -> "Write split(%s, '_')[1].".formatted(text);
      case "hashCode" -> "An object is identified by its .@address.";
      default ->
          "A getter works only if it is named after a field. fields(%s) lists those."
              .formatted(text);
    };
  }

  private Optional<Expr> withoutArguments() {
    String name = call.name();
    if (FUNCTIONS.containsKey(name)) {
      return Optional.of(function(FUNCTIONS.get(name), owner));
    }
    if (MEMBERS.containsKey(name)) {
      return Optional.of(member(MEMBERS.get(name)));
    }
    return switch (name) {
      case "isPresent" ->
          Optional.of(binary(Operator.NOT_EQUAL, function("unwrap", owner), literal(null)));
      case "intValue", "longValue" -> Optional.of(wholePartOf(owner));
      case "signum" -> Optional.of(comparison(literal(0L)));
      // An exception without a cause refers to itself.
      case "getCause" ->
          Optional.of(
              new Expr.Case(
                  List.of(binary(Operator.NOT_EQUAL, member("Throwable::cause"), owner)),
                  List.of(member("Throwable::cause")),
                  null,
                  call.span()));
      default -> unit("to").map(unit -> wholePartOf(binary(Operator.DIVIDE, owner, unit)));
    };
  }

  private Optional<Expr> withArgument(Expr argument) {
    if (OPERATORS.containsKey(call.name())) {
      return Optional.of(binary(OPERATORS.get(call.name()), owner, argument));
    }
    return switch (call.name()) {
      case "compareTo" -> Optional.of(comparison(argument));
      case "orElse" -> Optional.of(function("coalesce", function("unwrap", owner), argument));
      default ->
          unit("plus")
              .map(unit -> binary(Operator.ADD, owner, binary(Operator.MULTIPLY, argument, unit)))
              .or(
                  () ->
                      unit("minus")
                          .map(unit -> binary(Operator.MULTIPLY, argument, unit))
                          .map(amount -> binary(Operator.SUBTRACT, owner, amount)));
    };
  }

  private Optional<Expr> withDefault(Expr key, Expr otherwise) {
    return call.name().equals("getOrDefault")
        ? Optional.of(function("coalesce", new Expr.Index(owner, key, call.span()), otherwise))
        : Optional.empty();
  }

  /** One of the unit that the method's name ends with, if it starts with the prefix. */
  private Optional<Expr> unit(String prefix) {
    Matcher name = WITH_UNIT.matcher(call.name());
    if (!name.matches() || !name.group(1).equals(prefix)) {
      return Optional.empty();
    }
    ChronoUnit unit = ChronoUnit.valueOf(name.group(2).toUpperCase(Locale.ROOT));
    return Optional.of(
        new Expr.Literal(unit.getDuration().toMillis(), Expr.Unit.MILLISECONDS, call.nameSpan()));
  }

  private Expr comparison(Expr other) {
    return new Expr.Case(
        List.of(
            binary(Operator.LESS, owner, other),
            binary(Operator.GREATER, owner, other),
            binary(Operator.GREATER_OR_EQUAL, owner, other)),
        List.of(literal(-1L), literal(1L), literal(0L)),
        null,
        call.span());
  }

  /** Towards zero, as Java cuts. */
  private Expr wholePartOf(Expr number) {
    return new Expr.Case(
        List.of(binary(Operator.LESS, number, literal(0L))),
        List.of(function("ceil", number)),
        function("floor", number),
        call.span());
  }

  /** {@code isOpen()} may read {@code open} or {@code isOpen}, and a record's accessor its name. */
  private Stream<String> fieldNames() {
    Matcher getter = GETTER.matcher(call.name());
    return getter.matches()
        ? Stream.of(getter.group(1).toLowerCase(Locale.ROOT) + getter.group(2), call.name())
        : Stream.of(call.name());
  }

  /**
   * The fields of the JDK and of collections often hold something else than their getters give, or
   * nothing yet.
   */
  private boolean declares(HeapClass type, String name) {
    Field field = FieldNames.find(type, name);
    return field != null
        && !field.owner().name().startsWith("java.")
        && Containers.of(binder.context.snapshot()).kindOf(type) == Containers.Kind.NONE;
  }

  private Expr member(String name) {
    return new Expr.Member(owner, name, call.nameSpan(), call.span());
  }

  private Expr function(String name, Expr... arguments) {
    return new Expr.Call(name, List.of(arguments), false, call.nameSpan(), call.span());
  }

  private Expr binary(Operator operator, Expr left, Expr right) {
    return new Expr.Binary(operator, left, right, call.span());
  }

  private Expr literal(@Nullable Object value) {
    return new Expr.Literal(value, Expr.Unit.NONE, call.nameSpan());
  }
}
