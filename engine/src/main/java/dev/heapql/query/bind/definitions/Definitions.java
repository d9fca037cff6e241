package dev.heapql.query.bind.definitions;

import static java.util.Objects.requireNonNull;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Statement;
import dev.heapql.query.bind.calls.CallBinder;
import dev.heapql.query.bind.fleet.DumpSet;
import dev.heapql.query.catalog.Catalog;
import dev.heapql.query.context.Context;
import dev.heapql.query.context.Notes;
import dev.heapql.query.ir.Bound;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.ValueRules;
import dev.heapql.work.QueryError;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a session has named, on top of its heap's catalog. */
public final class Definitions {
  /** The name of the last result. */
  public static final String LAST_RESULT = "_";

  /** The properties by which analyses judge. Each gives a boolean or an object. */
  static final Set<String> VERDICTS =
      Set.of(
          "destroyed",
          "host_activity",
          "bounded",
          "may_linger",
          "awaits_view",
          "still_active",
          "rightly_alive",
          "leak_handle",
          "shared_instance");

  /** The built-in rules of this name say what {@code x.value} is, where Kotlin has a getter. */
  private static final String VALUE_GETTER = "get_value";

  private final Catalog catalog;
  private final BuiltInRules builtIn;
  private final BoundUserRules userRules;
  private final DumpSet fleet;
  private final List<Deferred> deferred = new CopyOnWriteArrayList<>();
  private final Map<String, Variable> variables = new ConcurrentHashMap<>();
  private final Map<String, QueryFunction> functions = new ConcurrentHashMap<>();
  private final Map<String, HostFunction> hostFunctions = new ConcurrentHashMap<>();
  private final Map<String, List<Property>> properties = new ConcurrentHashMap<>();

  /** In a view without secrets: the definitions of the session that made the view. */
  private @Nullable Definitions trusted;

  /**
   * A value, rows or classes, with the notes of the statement that made them.
   *
   * @param callsHost whether reading it runs functions of the embedding program
   */
  public record Variable(Bound value, Notes notes, boolean callsHost) {
    public Variable(Bound value, Notes notes) {
      this(value, notes, false);
    }
  }

  /** A function that is expanded where it is called. It keeps the parameters that it was given. */
  public record QueryFunction(
      Statement.DefineFunction definition, Map<String, @Nullable Object> parameters) {

    /** Refuses a definition that could never be called. */
    public static QueryFunction of(
        Statement.DefineFunction statement,
        Map<String, @Nullable Object> parameters,
        Catalog catalog) {
      if (catalog.isCallable(statement.name())) {
        throw new QueryError(
            ErrorCode.DUPLICATE_NAME,
            statement.span(),
            statement.name() + "() is built in, and cannot be defined again");
      }
      if (new HashSet<>(statement.parameters()).size() < statement.parameters().size()) {
        throw new QueryError(
            ErrorCode.DUPLICATE_NAME, statement.span(), "two parameters have the same name");
      }
      return new QueryFunction(statement, parameters);
    }
  }

  /** A function of the embedding program. */
  public interface HostFunction {
    /** What to call from one query, whose objects may be those of the baseline. */
    Function<List<@Nullable Object>, @Nullable Object> in(Context context);
  }

  /** A derived property. Its body is parsed only when some object needs it. */
  public record Property(
      String name,
      String owner,
      Supplier<Expr> body,
      Map<String, @Nullable Object> parameters,
      boolean fromPrelude) {}

  /** A property that was defined with no dump at hand. It is bound to each dump of the fleet. */
  public record Deferred(
      Statement.DefineProperty statement, Map<String, @Nullable Object> parameters) {}

  public Definitions(Catalog catalog, BuiltInRules builtIn, BoundUserRules userRules) {
    this(catalog, builtIn, userRules, DumpSet.NONE);
  }

  public Definitions(
      Catalog catalog, BuiltInRules builtIn, BoundUserRules userRules, DumpSet fleet) {
    this.fleet = fleet;
    this.catalog = catalog;
    this.builtIn = builtIn;
    this.userRules = userRules;
  }

  /** What a session starts with, before it has named anything. */
  public Definitions fresh() {
    return new Definitions(catalog, builtIn, userRules, fleet);
  }

  public DumpSet fleet() {
    return fleet;
  }

  public void defer(Deferred rule) {
    deferred.add(rule);
  }

  public BoundUserRules userRules() {
    return userRules;
  }

  BuiltInRules builtIn() {
    return builtIn;
  }

  public Catalog catalog() {
    return catalog;
  }

  public void put(String name, Variable variable) {
    variables.put(name, variable);
  }

  public void put(String name, QueryFunction function) {
    hostFunctions.remove(key(name));
    functions.put(key(name), function);
  }

  public void put(String name, HostFunction function) {
    functions.remove(key(name));
    hostFunctions.put(key(name), function);
  }

  public void add(Property property) {
    properties.merge(
        property.name(),
        List.of(property),
        (older, newer) -> Stream.concat(newer.stream(), older.stream()).toList());
  }

  /** A copy to try a definition in. */
  public Definitions copy() {
    Definitions copy = withoutVariables();
    copy.variables.putAll(variables);
    copy.trusted = trusted;
    return copy;
  }

  /**
   * What a session on the view without secrets starts with. Variables and the embedding program's
   * functions stay behind, since they may hold secrets.
   */
  public Definitions forViewWithoutSecrets() {
    Definitions view = fresh();
    view.functions.putAll(functions);
    view.properties.putAll(properties);
    view.trusted = trusted == null ? copy() : trusted;
    return view;
  }

  /** Whether a property is a rule that the maker of a view gave it, and that may read secrets. */
  boolean isTrusted(Property property) {
    return trusted != null
        && VERDICTS.contains(property.name())
        && trusted.properties(property.name()).contains(property);
  }

  /** The definitions that a {@linkplain #isTrusted trusted} rule sees. */
  Definitions trusted() {
    return requireNonNull(trusted);
  }

  /** A copy for another dump, in which this one's objects mean nothing. Plain values carry over. */
  public Definitions withoutVariables() {
    Definitions copy = fresh();
    copy.trusted = trusted == null ? null : trusted.withoutVariables();
    copy.hostFunctions.putAll(hostFunctions);
    copy.deferred.addAll(deferred);
    copyPortableTo(copy);
    return copy;
  }

  /**
   * These definitions for a dump of the fleet, on top of its own. The embedding program's functions
   * stay behind, as their objects would outlive that dump.
   *
   * @param define binds a deferred property, and adds it to some definitions
   */
  public Definitions carriedTo(Definitions initial, BiConsumer<Deferred, Definitions> define) {
    Definitions there =
        trusted == null
            ? initial.fresh()
            : trusted.carriedTo(initial, define).forViewWithoutSecrets();
    copyPortableTo(there);
    deferred.forEach(rule -> define.accept(rule, there));
    return there;
  }

  private void copyPortableTo(Definitions other) {
    other.functions.putAll(functions);
    other.properties.putAll(properties);
    variables.forEach(
        (name, variable) -> {
          if (variable.value() instanceof Term term
              && !term.type().mayBeObject()
              && term.type().kind() != Type.Kind.LIST) {
            other.variables.put(name, variable);
          }
        });
  }

  /** Whether a call of this name means anything, even if only a property of its argument. */
  public boolean hasMeaningAsCall(String name) {
    return catalog.isCallable(name)
        || catalog.windowFunctions().has(name)
        || catalog.properties().has(catalog.propertyReadBy(name))
        || function(name) != null
        || CallBinder.SPECIAL_FORMS.contains(key(name));
  }

  public Set<String> variableNames() {
    return new TreeSet<>(variables.keySet());
  }

  public Set<String> functionNames() {
    Set<String> names = new TreeSet<>(functions.keySet());
    names.addAll(hostFunctions.keySet());
    names.addAll(userRules.functionNames());
    return names;
  }

  public Set<String> propertyNames() {
    Set<String> names = new TreeSet<>(properties.keySet());
    names.addAll(userRules.propertyNames());
    builtIn.propertyNames().stream()
        .filter(name -> !ValueRules.isNameOfRule(name))
        .forEach(names::add);
    return names;
  }

  public @Nullable Variable variable(String name) {
    return variables.get(name);
  }

  public @Nullable QueryFunction function(String name) {
    QueryFunction own = functions.get(key(name));
    // A built-in function needs no look at the rule files, which would open the dump.
    boolean isSettled =
        own != null || hostFunctions.containsKey(key(name)) || catalog.isCallable(name);
    if (isSettled) {
      return own;
    }
    QueryFunction fromFile = userRules.function(key(name));
    return fromFile != null ? fromFile : builtIn.function(key(name));
  }

  public @Nullable HostFunction hostFunction(String name) {
    return hostFunctions.get(key(name));
  }

  /**
   * The definitions of a property, the newest first. The built-in {@link ValueRules} are left out:
   * {@code x.value} and {@code x.text} are read too often to be slowed by rules on other classes.
   */
  public List<Property> properties(String name) {
    if (name.equals(ValueRules.VALUE)) {
      return Stream.concat(
              usersProperties(name).stream(), builtIn.properties(VALUE_GETTER).stream())
          .toList();
    }
    return ValueRules.isNameOfRule(name) ? usersProperties(name) : allProperties(name);
  }

  List<Property> allProperties(String name) {
    return Stream.concat(usersProperties(name).stream(), builtIn.properties(name).stream())
        .toList();
  }

  private List<Property> usersProperties(String name) {
    return Stream.concat(
            properties.getOrDefault(name, List.of()).stream(), userRules.properties(name).stream())
        .toList();
  }

  static String key(String functionName) {
    return functionName.toLowerCase(Locale.ROOT);
  }
}
