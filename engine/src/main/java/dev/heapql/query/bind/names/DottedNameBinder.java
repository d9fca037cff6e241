package dev.heapql.query.bind.names;

import static java.util.Objects.requireNonNull;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Span;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.Coercions;
import dev.heapql.query.bind.Scope;
import dev.heapql.query.bind.calls.MethodCalls;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Bound;
import dev.heapql.query.ir.ClassPattern;
import dev.heapql.query.ir.Relation;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Values;
import dev.heapql.work.QueryError;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Decides what a dotted name is: a class or package, a static, or a member of a value. */
public final class DottedNameBinder {
  private static final Set<String> OQL_ARRAYS =
      Set.of(
          "eval",
          "inbounds",
          "outbounds",
          "dominators",
          "referrers",
          "referents",
          "referees",
          "dominated");
  private final Binder binder;
  private final Context context;
  private final Scope scope;
  private final ClassResolver classes;
  private final NameBinder words;

  public DottedNameBinder(Binder binder) {
    this.binder = binder;
    this.context = binder.context;
    this.scope = binder.scope;
    this.classes = binder.compilation.classes;
    this.words = new NameBinder(binder);
  }

  public Bound member(Expr.Member member) {
    Optional<Expr> getter = new MethodCalls(binder).getterOf(member);
    if (getter.isPresent()) {
      return binder.bind(getter.get());
    }
    String dotted = member.dottedName();
    if (dotted != null && startsWithClass(member)) {
      Optional<ClassPattern> whole = classes.find(dotted, member.span());
      if (whole.isPresent()) {
        return whole.get();
      }
      if (member.name().equals("*") || !hasClassPrefix(member.owner())) {
        throw words.errors().unknownDotted(member);
      }
    }
    Bound owner = owner(member);
    if (owner instanceof ClassPattern pattern) {
      return new StaticBinder(binder).member(pattern, member);
    }
    Term value = owner instanceof Relation rows ? asOwner(rows, member) : (Term) owner;
    return ownColumn(member)
        .or(() -> find(value, member.name()))
        .orElseThrow(() -> words.errors().noMember(value.type(), member.name(), member.nameSpan()));
  }

  /** Before a dot, a name given by {@code with} is the alias of the source that it stands for. */
  private Bound owner(Expr.Member member) {
    Scope.Row row =
        member.owner() instanceof Expr.Word word && scope.namedQueries().containsKey(word.name())
            ? words.aliased(word.name())
            : null;
    return row != null ? row.whole() : binder.bind(member.owner());
  }

  private Term asOwner(Relation rows, Expr.Member member) {
    Coercions coercions = new Coercions(binder);
    Span span = member.owner().span();
    return countsRows(member)
        ? coercions.value(rows.asList(), span)
        : coercions.onlyRow(rows, span);
  }

  /** In MAT these are arrays, and {@code inbounds(x).@length} counts their items. */
  private boolean countsRows(Expr.Member member) {
    Expr owner = member.owner();
    boolean isArray =
        owner instanceof Expr.Call call
            ? OQL_ARRAYS.contains(call.name().toLowerCase(Locale.ROOT))
            : owner instanceof Expr.Flatten
                || owner instanceof Expr.MethodCall
                || new MethodCalls(binder).getterOf(owner).isPresent();
    return isArray && member.name().matches("@?(length|size)");
  }

  /** A column that a source of objects has besides their properties, as threads do. */
  private Optional<Term> ownColumn(Expr.Member member) {
    Scope.Row row = member.owner() instanceof Expr.Word word ? words.aliased(word.name()) : null;
    RowType.Column column =
        row == null || !row.type().isObjects() ? null : row.type().column(member.name());
    return column == null
        ? Optional.empty()
        : Optional.of(Term.field(((Term) owner(member)), column));
  }

  private Optional<Term> find(Term owner, String name) {
    RowType row = owner.type().row();
    if (row == null) {
      return binder.compilation.members.find(owner, name);
    }
    RowType.Column column = row.column(name);
    return column != null
        ? Optional.of(Term.field(owner, column))
        : words.ofSubject(owner, name, false);
  }

  /** An expression where nothing but classes can stand, so that no field can hide one. */
  public ClassPattern classes(Expr expr) {
    String dotted = expr.dottedName();
    if (dotted != null && !isNamedValue(head(expr).name())) {
      return classes.require(dotted, expr.span());
    }
    Bound bound = binder.bind(expr);
    if (bound instanceof ClassPattern pattern) {
      return pattern;
    }
    if (bound instanceof Term term && term.constantValue() instanceof String text) {
      return classes.quoted(text, expr.span());
    }
    int id = bound instanceof Term term ? Values.id(term.constantValue()) : HeapObjects.NONE;
    HeapClass type = id == HeapObjects.NONE ? null : context.objects().asClass(id);
    if (type == null) {
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          expr.span(),
          "a class is needed here",
          bound instanceof Term term && !term.isClosed()
              ? "For the instances of each row's class, join objects() o on o.class = "
                  + expr.span().text()
                  + "."
              : "Give its name, a package such as com.acme.*, or a quoted regular expression.");
    }
    return ClassPattern.of(type.name(), context.snapshot().classes(), type::equals);
  }

  /**
   * Whether the first word of a dotted name is no value, so that the name must begin with a class.
   */
  public boolean startsWithClass(Expr dotted) {
    Expr.Word head = head(dotted);
    if (isNamedValue(head.name()) || head.name().equals("this") || !context.hasDump()) {
      return false;
    }
    // Some class has a field called "android" or "java", and that must not hide a full name.
    for (Expr prefix = dotted; prefix instanceof Expr.Member member; prefix = member.owner()) {
      if (classes.findInFull(requireNonNull(member.dottedName())).isPresent()) {
        return true;
      }
    }
    return words.inScope(head).isEmpty();
  }

  public boolean hasClassPrefix(Expr dotted) {
    Expr prefix = dotted;
    while (classes.find(requireNonNull(prefix.dottedName()), prefix.span()).isEmpty()) {
      if (!(prefix instanceof Expr.Member member)) {
        return false;
      }
      prefix = member.owner();
    }
    return true;
  }

  private boolean isNamedValue(String name) {
    return words.aliased(name) != null
        || scope.arguments().containsKey(name)
        || scope.namedQueries().containsKey(name)
        || binder.compilation.definitions.variable(name) != null;
  }

  static Expr.Word head(Expr dotted) {
    return dotted instanceof Expr.Member member ? head(member.owner()) : (Expr.Word) dotted;
  }
}
