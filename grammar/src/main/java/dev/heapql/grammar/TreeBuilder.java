package dev.heapql.grammar;

import dev.heapql.grammar.antlr.HeapQlParser.AliasContext;
import dev.heapql.grammar.antlr.HeapQlParser.ArgumentBlockContext;
import dev.heapql.grammar.antlr.HeapQlParser.ArgumentContext;
import dev.heapql.grammar.antlr.HeapQlParser.AssertionContext;
import dev.heapql.grammar.antlr.HeapQlParser.BlockContext;
import dev.heapql.grammar.antlr.HeapQlParser.ClausesContext;
import dev.heapql.grammar.antlr.HeapQlParser.DefineFunctionContext;
import dev.heapql.grammar.antlr.HeapQlParser.DefinePropertyContext;
import dev.heapql.grammar.antlr.HeapQlParser.EvaluateContext;
import dev.heapql.grammar.antlr.HeapQlParser.ExplainContext;
import dev.heapql.grammar.antlr.HeapQlParser.ItemContext;
import dev.heapql.grammar.antlr.HeapQlParser.JoinedContext;
import dev.heapql.grammar.antlr.HeapQlParser.LetContext;
import dev.heapql.grammar.antlr.HeapQlParser.NamedContext;
import dev.heapql.grammar.antlr.HeapQlParser.PathsContext;
import dev.heapql.grammar.antlr.HeapQlParser.QueryContext;
import dev.heapql.grammar.antlr.HeapQlParser.RetainedSetContext;
import dev.heapql.grammar.antlr.HeapQlParser.ScriptContext;
import dev.heapql.grammar.antlr.HeapQlParser.SelectBlockContext;
import dev.heapql.grammar.antlr.HeapQlParser.SetOperatorContext;
import dev.heapql.grammar.antlr.HeapQlParser.SourceContext;
import dev.heapql.grammar.antlr.HeapQlParser.SourcesContext;
import dev.heapql.grammar.antlr.HeapQlParser.StatementContext;
import dev.heapql.grammar.antlr.HeapQlParser.TailContext;
import dev.heapql.grammar.antlr.HeapQlParser.WithContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds statements and queries from ANTLR's contexts, which go no further than this package. */
final class TreeBuilder {
  private static final Set<String> JOIN_KINDS = Set.of("right", "full", "natural", "anti", "semi");

  private final ExprBuilder exprs;

  TreeBuilder(String script) {
    this.exprs = new ExprBuilder(script, this);
  }

  List<Statement> script(ScriptContext script) {
    return script.statement().stream().map(this::statement).toList();
  }

  private Statement statement(StatementContext context) {
    Span span = exprs.span(context);
    if (context instanceof LetContext let) {
      return new Statement.Let(ExprBuilder.name(let.name()), query(let.query()), span);
    }
    if (context instanceof DefinePropertyContext define) {
      return new Statement.DefineProperty(
          ExprBuilder.name(define.name()),
          exprs.build(define.primary()),
          exprs.build(define.expr()),
          span);
    }
    if (context instanceof DefineFunctionContext define) {
      List<String> names = define.name().stream().map(ExprBuilder::name).toList();
      return new Statement.DefineFunction(
          names.get(0), names.subList(1, names.size()), query(define.query()), span);
    }
    if (context instanceof AssertionContext assertion) {
      String message =
          assertion.STRING() == null ? null : Literals.string(assertion.STRING().getText());
      Expr condition = with(assertion.with(), exprs.build(assertion.expr()));
      return new Statement.Assertion(condition, message, span);
    }
    if (context instanceof ExplainContext explain) {
      return new Statement.Explain(query(explain.query()), explain.ANALYZE() != null, span);
    }
    return new Statement.Evaluate(query(((EvaluateContext) context).query()), span);
  }

  Expr query(QueryContext query) {
    List<Expr> blocks = new ArrayList<>();
    for (BlockContext block : query.block()) {
      blocks.add(
          block.selectBlock() != null
              ? select(block.selectBlock())
              : block(block, block.FROM() != null, sources(block.sources()), block.clauses()));
    }
    Span span = exprs.span(query.block(0)).to(exprs.span(query));
    Expr body = combine(blocks, query.setOperator(), query.tail(), span);
    return described(query.DESCRIBE(), with(query.with(), body));
  }

  Expr argument(ArgumentContext argument) {
    List<Expr> blocks = new ArrayList<>();
    for (ArgumentBlockContext block : argument.argumentBlock()) {
      if (block.selectBlock() != null) {
        blocks.add(select(block.selectBlock()));
      } else {
        boolean from = block.FROM() != null;
        List<Expr.Source> sources =
            from ? sources(block.sources()) : List.of(source(block.source(), false, null));
        blocks.add(block(block, from, sources, block.clauses()));
      }
    }
    Span span = exprs.span(argument.argumentBlock(0)).to(exprs.span(argument));
    Expr body = combine(blocks, argument.setOperator(), argument.tail(), span);
    return described(argument.DESCRIBE(), with(argument.with(), body));
  }

  private Expr described(@Nullable TerminalNode describe, Expr subject) {
    return describe == null
        ? subject
        : new Expr.Describe(subject, exprs.span(describe.getSymbol()).to(subject.span()));
  }

  private Expr with(@Nullable WithContext with, Expr body) {
    if (with == null) {
      return body;
    }
    if (with.named().size() > Syntax.MAX_NESTING) {
      throw SyntaxErrors.tooMany(exprs.span(with), "names in one 'with'");
    }
    List<Expr.Named> names = new ArrayList<>();
    for (NamedContext named : with.named()) {
      String name = ExprBuilder.name(named.name());
      if (names.stream().anyMatch(earlier -> earlier.name().equals(name))) {
        throw new ParseError(exprs.span(named.name()), "two queries have the name '" + name + "'");
      }
      names.add(new Expr.Named(name, query(named.query())));
    }
    return new Expr.With(names, body, exprs.span(with).to(body.span()));
  }

  /** As in SQL, {@code intersect} binds tighter than {@code union} and {@code except}. */
  private Expr combine(
      List<Expr> blocks, List<SetOperatorContext> operators, TailContext tail, Span span) {
    if (operators.size() > Syntax.MAX_NESTING) {
      throw SyntaxErrors.tooMany(span, "set operations in a row");
    }
    Expr combined = null;
    Expr.SetOperator pending = Expr.SetOperator.UNION;
    Expr term = blocks.get(0);
    boolean oql = isOqlUnion(blocks, operators);
    for (int i = 0; i < operators.size(); i++) {
      Expr.SetOperator operator = oql ? Expr.SetOperator.OQL_UNION : setOperator(operators.get(i));
      if (operator == Expr.SetOperator.INTERSECT) {
        term = setOperation(term, operator, blocks.get(i + 1));
      } else {
        combined = setOperation(combined, pending, term);
        pending = operator;
        term = blocks.get(i + 1);
      }
    }
    return withTail(setOperation(combined, pending, term), tail, span);
  }

  /** OQL has every query of a union in parentheses but the first. */
  private static boolean isOqlUnion(List<Expr> blocks, List<SetOperatorContext> operators) {
    return !operators.isEmpty()
        && blocks.stream().allMatch(OqlForms::isQuery)
        && !opensWithParenthesis(operators.get(0).getParent())
        && operators.stream()
            .allMatch(
                operator ->
                    setOperator(operator) == Expr.SetOperator.UNION
                        && opensWithParenthesis(blockAfter(operator)));
  }

  private static ParserRuleContext blockAfter(SetOperatorContext operator) {
    ParserRuleContext query = operator.getParent();
    return (ParserRuleContext) query.getChild(query.children.indexOf(operator) + 1);
  }

  private static boolean opensWithParenthesis(ParserRuleContext context) {
    return context.getStart().getText().equals("(");
  }

  private static Expr setOperation(@Nullable Expr left, Expr.SetOperator operator, Expr right) {
    return left == null
        ? right
        : new Expr.SetOperation(operator, left, right, left.span().to(right.span()));
  }

  private static Expr.SetOperator setOperator(SetOperatorContext operator) {
    if (operator.UNION() != null) {
      return operator.ALL() != null ? Expr.SetOperator.UNION_ALL : Expr.SetOperator.UNION;
    }
    return operator.INTERSECT() != null ? Expr.SetOperator.INTERSECT : Expr.SetOperator.EXCEPT;
  }

  private Expr withTail(Expr body, TailContext tail, Span span) {
    if (tail.getChildCount() == 0) {
      return body;
    }
    List<Expr.SortKey> order = exprs.sortKeys(tail.sortKey());
    Expr.Select select = body instanceof Expr.Select plain ? plain : Expr.Select.of(body);
    return select.ordered(order, exprs.optional(tail.limit), exprs.optional(tail.offset), span);
  }

  private Expr block(
      ParserRuleContext block,
      boolean saysFrom,
      List<Expr.Source> sources,
      ClausesContext clauses) {
    Expr.Source first = sources.get(0);
    boolean bare =
        !saysFrom && sources.size() == 1 && first.alias() == null && clauses.getChildCount() == 0;
    List<Expr.Source> meant = saysFrom ? OqlSources.afterFrom(sources) : sources;
    return bare ? first.rows() : select(false, List.of(), meant, clauses, exprs.span(block));
  }

  private Expr select(SelectBlockContext block) {
    Span span = exprs.span(block);
    List<Expr.Item> items = new ArrayList<>();
    for (ItemContext item : block.item()) {
      Expr value = item.expr() == null ? new Expr.Star(exprs.span(item)) : exprs.build(item.expr());
      items.add(new Expr.Item(value, alias(item.alias())));
    }
    List<Expr.Source> sources =
        block.sources() == null ? List.of() : OqlSources.afterFrom(sources(block.sources()));
    boolean distinct = block.DISTINCT() != null;
    Expr.Select select = select(distinct, items, sources, block.clauses(), span);
    if (block.retainedSet() != null) {
      requireRetainedSet(block.retainedSet());
      requireWholeRows(select);
      return new Expr.Call(
          "retained", List.of(new Expr.Flatten(select, false, span)), false, span, span);
    }
    return block.OBJECTS() != null ? new Expr.Flatten(select, distinct, span) : select;
  }

  private void requireRetainedSet(RetainedSetContext words) {
    if (!words.getText().equalsIgnoreCase("asRetainedSet")) {
      throw new ParseError(exprs.span(words), "'select as' goes on with 'retained set'");
    }
  }

  /** MAT applies the items to the retained set of the rows, which is seldom what is meant. */
  private static void requireWholeRows(Expr.Select select) {
    if (OqlForms.isQuery(select)
        && (select.items().size() > 1 || !OqlForms.givesWholeRows(select))) {
      throw new ParseError(
          select.items().get(0).value().span(),
          "'select as retained set' takes only '*'",
          "Write 'select … from retained(C)' for columns of the retained set, as MAT would give, or retained(select objects …) for what the items retain.");
    }
  }

  private Expr.Select select(
      boolean distinct,
      List<Expr.Item> items,
      List<Expr.Source> sources,
      ClausesContext clauses,
      Span span) {
    return new Expr.Select(
        distinct,
        items,
        sources,
        exprs.optional(clauses.where),
        exprs.buildAll(clauses.keys),
        exprs.optional(clauses.having),
        exprs.optional(clauses.qualify),
        List.of(),
        null,
        null,
        span);
  }

  private List<Expr.Source> sources(SourcesContext context) {
    if (context.joined().size() > Syntax.MAX_NESTING) {
      throw SyntaxErrors.tooMany(exprs.span(context), "joins");
    }
    List<Expr.Source> sources = new ArrayList<>();
    sources.add(source(context.source(), false, null));
    SourceContext previous = context.source();
    for (JoinedContext joined : context.joined()) {
      refuseJoinKindAsAlias(previous.alias(), joined);
      previous = joined.source();
      sources.add(source(joined.source(), joined.LEFT() != null, exprs.optional(joined.expr())));
    }
    return sources;
  }

  /** The grammar reads {@code A right join B} as an inner join, with {@code right} for an alias. */
  private void refuseJoinKindAsAlias(@Nullable AliasContext alias, JoinedContext next) {
    if (alias != null
        && next.JOIN() != null
        && JOIN_KINDS.contains(alias.getText().toLowerCase(Locale.ROOT))) {
      Optional<ParseError> error = ForeignSyntax.ofSyntaxError(exprs.span(alias));
      if (error.isPresent()) {
        throw error.get();
      }
    }
  }

  private Expr.Source source(SourceContext source, boolean optional, @Nullable Expr on) {
    return new Expr.Source(rows(source), alias(source.alias()), optional, on);
  }

  private Expr rows(SourceContext source) {
    Span span = exprs.span(source);
    if (source.paths() != null) {
      return paths(source.paths());
    }
    if (source.expr() != null) {
      return exprs.build(source.expr());
    }
    List<Expr> terms =
        source.addresses.isEmpty()
            ? List.of(exprs.build(source.primary()))
            : source.addresses.stream()
                .<Expr>map(token -> Literals.number(exprs.span(token)))
                .toList();
    return new Expr.OqlSource(terms, source.OBJECTS() != null, source.INSTANCEOF() != null, span);
  }

  private Expr paths(PathsContext paths) {
    if (paths.through.size() > 1) {
      throw new ParseError(
          exprs.span(paths.through.get(1)),
          "a path takes one 'through', with the weakest strength to follow");
    }
    Expr.Word through = paths.through.isEmpty() ? null : exprs.word(paths.through.get(0));
    return new Expr.Paths(
        paths.ALL() != null,
        exprs.optional(paths.from),
        exprs.build(paths.to),
        exprs.buildAll(paths.via),
        exprs.buildAll(paths.avoiding),
        through,
        exprs.span(paths));
  }

  private static @Nullable String alias(@Nullable AliasContext alias) {
    if (alias == null) {
      return null;
    }
    String last = alias.getStop().getText();
    return alias.STRING() != null ? Literals.string(last) : ExprBuilder.unquote(last);
  }
}
