package dev.heapql.query.bind.names;

import static java.util.Objects.requireNonNull;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.Scope;
import dev.heapql.query.bind.calls.MethodCalls;
import dev.heapql.query.bind.definitions.Definitions;
import dev.heapql.query.bind.members.Members;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Bound;
import dev.heapql.query.ir.ClassPattern;
import dev.heapql.query.ir.Relation;
import dev.heapql.query.ir.Term;
import dev.heapql.query.ir.Terms;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import dev.heapql.work.Doubt;
import dev.heapql.work.QueryError;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides what a bare word is, and tells which words there are. */
public final class NameBinder {
  private final Binder binder;
  private final Context context;
  private final Scope scope;
  private final Members members;
  private final ClassResolver classes;

  public NameBinder(Binder binder) {
    this.binder = binder;
    this.context = binder.context;
    this.scope = binder.scope;
    this.members = binder.compilation.members;
    this.classes = binder.compilation.classes;
  }

  /**
   * An alias, a column, a property, a variable, an enum constant or a class, in that order.
   *
   * @param comparedWith the type of the other side of a comparison, which tells the enum
   */
  public Bound word(Expr.Word word, @Nullable Type comparedWith) {
    Optional<Expr> getter = new MethodCalls(binder).getterOf(word);
    if (getter.isPresent()) {
      return binder.bind(getter.get());
    }
    // Among rows, the name of a source is more likely a field that they lack.
    return lookUp(word, comparedWith)
        .or(
            () ->
                scope.hasRows()
                    ? Optional.empty()
                    : BareSources.callOf(binder.compilation.catalog, word).map(binder::bind))
        .orElseThrow(() -> errors().unknown(word, comparedWith));
  }

  public Optional<Bound> lookUp(Expr.Word word, @Nullable Type comparedWith) {
    String name = word.name();
    Optional<Bound> found =
        comparedWith != null && comparedWith.words().contains(name) ? alias(name) : inScope(word);
    return found
        .or(() -> constant(name, comparedWith))
        .or(() -> context.hasDump() ? classNamed(word) : Optional.empty());
  }

  /**
   * Compilers name nested classes after functions: the JDK has a {@code SystemModules$all}, and
   * Clojure a {@code core$name}. Among rows, such a word is a field that they lack.
   */
  private Optional<ClassPattern> classNamed(Expr.Word word) {
    String name = word.name();
    boolean looksLikeField =
        scope.hasRows() && !name.isEmpty() && Character.isLowerCase(name.charAt(0));
    return looksLikeField && classes.namesOnlyNestedClasses(name)
        ? Optional.empty()
        : classes.find(name, word.span());
  }

  /** Whether a word is a column or property of some source in scope, and no alias hides it. */
  public boolean isReadFromRows(Expr.Word word) {
    return alias(word.name()).isEmpty() && ofRows(word).isPresent();
  }

  public List<String> visibleNames() {
    Set<String> names = new LinkedHashSet<>(scope.items().keySet());
    names.addAll(scope.arguments().keySet());
    names.addAll(scope.namedQueries().keySet());
    for (Scope level : scope.outwards()) {
      for (Scope.Row row : level.rows()) {
        Optional.ofNullable(row.alias()).ifPresent(names::add);
        row.type().columns().forEach(column -> names.add(column.name()));
        if (row.type().isObjects()) {
          names.addAll(members.types.namesOf(row.whole().type()));
        }
      }
    }
    names.addAll(binder.compilation.definitions.variableNames());
    return List.copyOf(names);
  }

  public List<String> memberNames(Bound owner) {
    if (owner instanceof ClassPattern pattern) {
      return StaticBinder.staticNames(pattern);
    }
    return owner instanceof Relation relation
        ? namesOf(Type.rowOf(relation.rowType()))
        : namesOf(((Term) owner).type());
  }

  List<String> namesOf(Type type) {
    RowType row = type.row();
    if (row == null) {
      return members.types.namesOf(type);
    }
    RowType.Column subject = row.subject();
    Stream<String> inherited =
        subject != null && (row.isObjects() || row.columns().size() == 1)
            ? members.types.namesOf(subject.type()).stream()
            : Stream.empty();
    return Stream.concat(row.columns().stream().map(RowType.Column::name), inherited).toList();
  }

  Optional<Bound> inScope(Expr.Word word) {
    String name = word.name();
    Expr.Item item = scope.items().get(name);
    boolean itemFirst = item != null && scope.itemsFirst() && item.alias() != null;
    return (itemFirst ? Optional.of(bindItem(requireNonNull(item))) : alias(name))
        .or(() -> ofRows(word).map(member -> hiding(name, member)))
        .or(() -> Optional.ofNullable(item).map(this::bindItem))
        .or(() -> Optional.ofNullable(scope.namedQueries().get(name)).map(NamedQuery::bind))
        .or(() -> variable(name));
  }

  /** A column or property comes before a variable, which the writer may not have known. */
  private Bound hiding(String name, Bound member) {
    Optional.ofNullable(scope.namedQueries().get(name)).ifPresent(NamedQuery::markHidden);
    if (binder.compilation.isVisibleVariable(name)) {
      context.doubt(
          new Doubt(
              "'" + name + "' is read from each row, and not from the variable of that name",
              "Rename the variable, or put 'this.' or an alias before the name."));
    }
    return member;
  }

  private Bound bindItem(Expr.Item item) {
    return binder.in(scope.withItems(Map.of(), false)).bind(item.value());
  }

  private Optional<Bound> alias(String name) {
    if (scope.namedQueries().containsKey(name)) {
      return Optional.empty();
    }
    Scope.Row row = aliased(name);
    return row != null
        ? Optional.of(row.whole())
        : Optional.ofNullable(scope.arguments().get(name)).map(this::usedAgain);
  }

  Scope.@Nullable Row aliased(String name) {
    for (Scope level : scope.outwards()) {
      for (Scope.Row row : level.rows()) {
        if (name.equals(row.alias()) || (name.equals("this") && level.rows().size() == 1)) {
          return row;
        }
      }
    }
    return null;
  }

  /** The innermost query's columns and properties come first. What a row stands for comes last. */
  private Optional<Bound> ofRows(Expr.Word word) {
    String name = word.name();
    for (Scope level : scope.outwards()) {
      Optional<Bound> found =
          unambiguous(word, level, row -> columnOf(row, name))
              .or(() -> unambiguous(word, level, row -> memberOf(row, name)))
              .or(() -> unambiguous(word, level, row -> memberOfSubject(row, name)));
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  private static Optional<Term> columnOf(Scope.Row row, String name) {
    return Optional.ofNullable(row.type().column(name)).map(row::read);
  }

  private Optional<Term> memberOf(Scope.Row row, String name) {
    return row.type().isObjects() ? members.find(row.whole(), name) : Optional.empty();
  }

  private Optional<Term> memberOfSubject(Scope.Row row, String name) {
    return row.type().isObjects()
        ? Optional.empty()
        : ofSubject(row.whole(), name, /* bare= */ true);
  }

  private static Optional<Bound> unambiguous(
      Expr.Word word, Scope level, Function<Scope.Row, Optional<Term>> lookUp) {
    List<Term> found = level.rows().stream().flatMap(row -> lookUp.apply(row).stream()).toList();
    if (found.size() > 1) {
      throw new QueryError(
          ErrorCode.AMBIGUOUS_NAME,
          word.span(),
          "'" + word.name() + "' is ambiguous: several sources have it",
          "Put a source's alias and a dot before it.");
    }
    return found.isEmpty() ? Optional.empty() : Optional.of(found.get(0));
  }

  private Optional<Bound> variable(String name) {
    Definitions.Variable variable = binder.compilation.definitions.variable(name);
    if (variable == null) {
      return Optional.empty();
    }
    context.notes().inherit(variable.notes());
    if (variable.callsHost()) {
      context.keepToOneThread();
    }
    return Optional.of(usedAgain(variable.value()));
  }

  /** What was bound earlier. Each use of it has its own columns, and counts to the query's size. */
  private Bound usedAgain(Bound bound) {
    binder.compilation.countNodes(Terms.sizeOf(bound), null);
    return bound instanceof Relation rows ? rows.withFreshSymbols() : bound;
  }

  /** With nothing to say which enum is meant, only a word in capitals is taken for a constant. */
  private Optional<Bound> constant(String name, @Nullable Type comparedWith) {
    EnumConstants constants = new EnumConstants(context);
    boolean guided =
        comparedWith != null && (comparedWith.mayBeObject() || !comparedWith.words().isEmpty());
    Optional<String> constant = Optional.empty();
    if (comparedWith != null && guided) {
      constant = constants.find(name, comparedWith);
    } else if (name.equals(name.toUpperCase(Locale.ROOT))
        && !(context.hasDump() && classes.isSimpleName(name))) {
      constant = EnumConstants.builtIn(name).or(() -> constants.find(name, Type.ANY));
    }
    return constant.map(word -> Term.constant(Type.TEXT, word));
  }

  /**
   * A property of the object that a row stands for. A bare word reaches only built-ins this way,
   * unless the object's class is known: any misspelt column would be some class's field.
   */
  Optional<Term> ofSubject(Term row, String name, boolean bare) {
    RowType.Column subject = requireNonNull(row.type().row()).subject();
    if (subject == null || !subject.type().mayBeObject() || !context.hasDump()) {
      return Optional.empty();
    }
    boolean builtIn =
        binder.compilation.catalog.properties().find(Members.withoutMark(name)) != null;
    boolean defined = !binder.compilation.definitions.properties(name).isEmpty();
    if (bare && !builtIn && !defined && subject.type().candidates().isOpen()) {
      return Optional.empty();
    }
    return members.find(Term.field(row, subject), name);
  }

  NameErrors errors() {
    return new NameErrors(binder, this);
  }
}
