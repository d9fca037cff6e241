package dev.heapql.grammar;

import dev.heapql.grammar.antlr.HeapQlBaseVisitor;
import dev.heapql.grammar.antlr.HeapQlLexer;
import dev.heapql.grammar.antlr.HeapQlParser.AndContext;
import dev.heapql.grammar.antlr.HeapQlParser.ArgumentsContext;
import dev.heapql.grammar.antlr.HeapQlParser.ArrayOfContext;
import dev.heapql.grammar.antlr.HeapQlParser.BetweenContext;
import dev.heapql.grammar.antlr.HeapQlParser.BinaryContext;
import dev.heapql.grammar.antlr.HeapQlParser.BuiltinContext;
import dev.heapql.grammar.antlr.HeapQlParser.BuiltinMemberContext;
import dev.heapql.grammar.antlr.HeapQlParser.CallContext;
import dev.heapql.grammar.antlr.HeapQlParser.CaseContext;
import dev.heapql.grammar.antlr.HeapQlParser.ComparisonContext;
import dev.heapql.grammar.antlr.HeapQlParser.ExistsContext;
import dev.heapql.grammar.antlr.HeapQlParser.ExprContext;
import dev.heapql.grammar.antlr.HeapQlParser.InListContext;
import dev.heapql.grammar.antlr.HeapQlParser.InValueContext;
import dev.heapql.grammar.antlr.HeapQlParser.IndexContext;
import dev.heapql.grammar.antlr.HeapQlParser.InstanceOfContext;
import dev.heapql.grammar.antlr.HeapQlParser.KeywordPackageContext;
import dev.heapql.grammar.antlr.HeapQlParser.LikeContext;
import dev.heapql.grammar.antlr.HeapQlParser.LiteralContext;
import dev.heapql.grammar.antlr.HeapQlParser.MethodCallContext;
import dev.heapql.grammar.antlr.HeapQlParser.NotContext;
import dev.heapql.grammar.antlr.HeapQlParser.OqlVariableContext;
import dev.heapql.grammar.antlr.HeapQlParser.OrContext;
import dev.heapql.grammar.antlr.HeapQlParser.ParameterContext;
import dev.heapql.grammar.antlr.HeapQlParser.ParenthesizedContext;
import dev.heapql.grammar.antlr.HeapQlParser.PlainContext;
import dev.heapql.grammar.antlr.HeapQlParser.PredicateContext;
import dev.heapql.grammar.antlr.HeapQlParser.PredicatedContext;
import dev.heapql.grammar.antlr.HeapQlParser.PrimaryContext;
import dev.heapql.grammar.antlr.HeapQlParser.RowNumberContext;
import dev.heapql.grammar.antlr.HeapQlParser.ShadowedMemberContext;
import dev.heapql.grammar.antlr.HeapQlParser.SliceContext;
import dev.heapql.grammar.antlr.HeapQlParser.SortKeyContext;
import dev.heapql.grammar.antlr.HeapQlParser.SuffixContext;
import dev.heapql.grammar.antlr.HeapQlParser.UnaryContext;
import dev.heapql.grammar.antlr.HeapQlParser.WindowContext;
import dev.heapql.grammar.antlr.HeapQlParser.WordContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds expressions from ANTLR's contexts, spelling out those that are short for others. */
final class ExprBuilder extends HeapQlBaseVisitor<Expr> {
  /** Each level of brackets passes through an expression, a value, a primary and an atom. */
  private static final int MAX_DEPTH = 4 * (Syntax.MAX_NESTING + 1);

  /** More than the longest script has parts, unless it nests what is spelt out several times. */
  private static final int MAX_PARTS = 10 * Syntax.MAX_TOKENS;

  private final String script;
  private final TreeBuilder queries;
  private int depth;
  private long parts;

  ExprBuilder(String script, TreeBuilder queries) {
    this.script = script;
    this.queries = queries;
  }

  Expr build(ParserRuleContext context) {
    if (++depth > MAX_DEPTH) {
      throw SyntaxErrors.tooDeep(span(context));
    }
    parts++;
    Expr expr = context.accept(this);
    depth--;
    return expr;
  }

  /** Builds what will stand in the tree several times. Nested, it would grow without bound. */
  private Expr buildRepeated(ParserRuleContext context, int copies) {
    long before = parts;
    Expr expr = build(context);
    parts += (parts - before) * (copies - 1);
    if (parts > MAX_PARTS) {
      throw new ParseError(
          span(context),
          "this is too large to be compared so many times",
          "Name it in a subquery.");
    }
    return expr;
  }

  @Nullable Expr optional(@Nullable ParserRuleContext context) {
    return context == null ? null : build(context);
  }

  List<Expr> buildAll(List<? extends ParserRuleContext> contexts) {
    List<Expr> built = new ArrayList<>();
    for (ParserRuleContext context : contexts) {
      built.add(build(context));
    }
    return built;
  }

  List<Expr.SortKey> sortKeys(List<SortKeyContext> keys) {
    return keys.stream()
        .map(key -> new Expr.SortKey(build(key.expr()), key.DESC() != null))
        .toList();
  }

  @Override
  public Expr visitNot(NotContext not) {
    return new Expr.Unary(Operator.NOT, build(not.expr()), span(not));
  }

  @Override
  public Expr visitAnd(AndContext and) {
    return chain(Operator.AND, and);
  }

  @Override
  public Expr visitOr(OrContext or) {
    return chain(Operator.OR, or);
  }

  /** Generated queries join thousands of conditions. A balanced tree of them stays shallow. */
  private Expr chain(Operator operator, ExprContext last) {
    List<ExprContext> operands = new ArrayList<>();
    ExprContext rest = last;
    while (last.getClass().isInstance(rest)) {
      operands.add(rest.getRuleContext(ExprContext.class, 1));
      rest = rest.getRuleContext(ExprContext.class, 0);
    }
    operands.add(rest);
    Collections.reverse(operands);
    return balanced(operator, buildAll(operands));
  }

  private static Expr balanced(Operator operator, List<Expr> operands) {
    if (operands.size() == 1) {
      return operands.get(0);
    }
    int middle = operands.size() / 2;
    Expr left = balanced(operator, operands.subList(0, middle));
    Expr right = balanced(operator, operands.subList(middle, operands.size()));
    return new Expr.Binary(operator, left, right, left.span().to(right.span()));
  }

  @Override
  public Expr visitPredicated(PredicatedContext context) {
    PredicateContext predicate = context.predicate();
    Expr subject =
        predicate instanceof BetweenContext
            ? buildRepeated(context.value(), 2)
            : build(context.value());
    if (predicate == null) {
      return subject;
    }
    Span span = span(context);
    Expr test = predicate(subject, predicate, span);
    boolean negated = predicate.getToken(HeapQlLexer.NOT, 0) != null;
    return negated ? new Expr.Unary(Operator.NOT, test, span) : test;
  }

  private Expr predicate(Expr subject, PredicateContext predicate, Span span) {
    if (predicate instanceof ComparisonContext comparison) {
      Operator operator = Operator.spelt(comparison.operator.getText());
      return comparison(operator, subject, build(comparison.value()), span);
    }
    if (predicate instanceof InListContext in) {
      return new Expr.In(subject, in.argument().stream().map(queries::argument).toList(), span);
    }
    if (predicate instanceof InValueContext in) {
      return new Expr.In(subject, List.of(build(in.value())), span);
    }
    if (predicate instanceof BetweenContext between) {
      Expr low = new Expr.Binary(Operator.GREATER_OR_EQUAL, subject, build(between.value(0)), span);
      Expr high = new Expr.Binary(Operator.LESS_OR_EQUAL, subject, build(between.value(1)), span);
      return new Expr.Binary(Operator.AND, low, high, span);
    }
    if (predicate instanceof LikeContext like) {
      return new Expr.Binary(Operator.LIKE, subject, build(like.value()), span);
    }
    if (predicate instanceof InstanceOfContext instanceOf) {
      return new Expr.Binary(Operator.INSTANCEOF, subject, build(instanceOf.primary()), span);
    }
    return comparison(
        Operator.EQUAL, subject, new Expr.Literal(null, Expr.Unit.NONE, span(predicate)), span);
  }

  /** OQL has no {@code exists}, and compares a query with null instead. */
  private static Expr comparison(Operator operator, Expr left, Expr right, Span span) {
    boolean withNull = right instanceof Expr.Literal literal && literal.value() == null;
    boolean equality = operator == Operator.EQUAL || operator == Operator.NOT_EQUAL;
    if (withNull && equality && OqlForms.givesWholeRows(left)) {
      Expr empty = new Expr.Call("empty", List.of(left), false, span, span);
      return operator == Operator.EQUAL ? empty : new Expr.Unary(Operator.NOT, empty, span);
    }
    return new Expr.Binary(operator, left, right, span);
  }

  @Override
  public Expr visitPlain(PlainContext plain) {
    return build(plain.primary());
  }

  @Override
  public Expr visitUnary(UnaryContext unary) {
    return new Expr.Unary(
        Operator.spelt(unary.operator.getText()), build(unary.value()), span(unary));
  }

  @Override
  public Expr visitBinary(BinaryContext binary) {
    Operator operator = Operator.spelt(binary.operator.getText());
    return new Expr.Binary(operator, build(binary.value(0)), build(binary.value(1)), span(binary));
  }

  @Override
  public Expr visitPrimary(PrimaryContext primary) {
    if (primary.suffix().size() > Syntax.MAX_NESTING) {
      throw SyntaxErrors.tooDeep(span(primary));
    }
    Expr expr = build(primary.atom());
    for (SuffixContext suffix : primary.suffix()) {
      expr = suffixed(expr, suffix, span(primary).to(span(suffix)));
    }
    return expr;
  }

  private Expr suffixed(Expr owner, SuffixContext suffix, Span span) {
    Span last = span(suffix.getStop());
    String lastWord = unquote(suffix.getStop().getText());
    if (suffix instanceof BuiltinMemberContext) {
      return new Expr.Member(owner, "@" + lastWord, last, span);
    }
    if (suffix instanceof ShadowedMemberContext shadowed) {
      return new Expr.Member(owner, name(shadowed.owner) + "::" + name(shadowed.field), last, span);
    }
    if (suffix instanceof MethodCallContext call) {
      requirePlain(call.arguments());
      List<Expr> arguments = arguments(call.arguments());
      return new Expr.MethodCall(
          owner, name(call.anyName()), arguments, span(call.anyName()), span);
    }
    if (suffix instanceof IndexContext index) {
      return new Expr.Index(owner, build(index.expr()), span);
    }
    if (suffix instanceof SliceContext slice) {
      return new Expr.Slice(owner, build(slice.expr(0)), build(slice.expr(1)), span);
    }
    if (suffix instanceof ArrayOfContext) {
      return arrayOf(owner, span);
    }
    return new Expr.Member(owner, lastWord, last, span);
  }

  /** A method call has no place for these words, and must not drop them in silence. */
  private void requirePlain(ArgumentsContext arguments) {
    TerminalNode word = arguments.WHERE() != null ? arguments.WHERE() : arguments.DISTINCT();
    if (word != null) {
      throw new ParseError(span(word.getSymbol()), "'" + word.getText() + "' does not go here");
    }
  }

  private static Expr arrayOf(Expr element, Span span) {
    if (element instanceof Expr.Word word) {
      return new Expr.Word(word.name() + "[]", span);
    }
    if (element instanceof Expr.Member member) {
      return new Expr.Member(member.owner(), member.name() + "[]", member.nameSpan(), span);
    }
    throw new ParseError(span, "'[]' follows the name of a class, and an index needs a value");
  }

  @Override
  public Expr visitLiteral(LiteralContext literal) {
    Span span = span(literal);
    if (literal.NUMBER() != null) {
      return Literals.number(span);
    }
    Object value = null;
    if (literal.STRING() != null) {
      value = Literals.string(literal.getText());
    } else if (literal.NULL() == null) {
      value = literal.TRUE() != null;
    }
    return new Expr.Literal(value, Expr.Unit.NONE, span);
  }

  @Override
  public Expr visitParameter(ParameterContext parameter) {
    return new Expr.Parameter(parameter.getText().substring(1), span(parameter));
  }

  /** OQL writes an outer query's alias so where a class could stand. */
  @Override
  public Expr visitOqlVariable(OqlVariableContext variable) {
    String name = variable.getText().substring(2, variable.getText().length() - 1);
    if (name.equals("snapshot")) {
      throw new ParseError(
          span(variable),
          "MAT's ${snapshot} has no counterpart",
          "Use classes(), instances(C), objects(), roots() or info().");
    }
    return new Expr.Word(name, span(variable));
  }

  @Override
  public Expr visitRowNumber(RowNumberContext row) {
    return word(row);
  }

  @Override
  public Expr visitBuiltin(BuiltinContext builtin) {
    return new Expr.Word("@" + name(builtin.anyName()), span(builtin));
  }

  @Override
  public Expr visitCase(CaseContext context) {
    Expr subject =
        context.subject == null ? null : buildRepeated(context.subject, context.when.size());
    List<Expr> conditions = new ArrayList<>();
    for (Expr when : buildAll(context.when)) {
      conditions.add(
          subject == null ? when : new Expr.Binary(Operator.EQUAL, subject, when, when.span()));
    }
    return new Expr.Case(
        conditions, buildAll(context.then), optional(context.otherwise), span(context));
  }

  @Override
  public Expr visitExists(ExistsContext exists) {
    Span span = span(exists);
    Expr empty = new Expr.Call("empty", List.of(queries.query(exists.query())), false, span, span);
    return new Expr.Unary(Operator.NOT, empty, span);
  }

  /** {@code f(X where c)} is short for {@code f(X) where c}, but only the binder knows when. */
  @Override
  public Expr visitCall(CallContext call) {
    ArgumentsContext arguments = call.arguments();
    Span span = span(call);
    WindowContext window = call.window();
    TerminalNode distinct = arguments.DISTINCT();
    Expr.Call plain =
        new Expr.Call(
            name(call.plainName()),
            arguments(arguments),
            distinct != null,
            span(call.plainName()),
            span.to(span(call.close)));
    if (window != null) {
      if (arguments.where != null) {
        throw new ParseError(span(arguments.WHERE().getSymbol()), "'where' does not go here");
      }
      Expr.WindowFrame frame =
          window.frame() == null
              ? Expr.WindowFrame.THROUGH_PEERS
              : WindowFrames.of(window.frame(), span(window.frame()));
      return new Expr.Window(
          plain, buildAll(window.expr()), sortKeys(window.sortKey()), frame, span);
    }
    if (arguments.where == null) {
      return plain;
    }
    return new Expr.Parenthesized(Expr.Select.of(plain).filtered(build(arguments.where)), span);
  }

  private List<Expr> arguments(ArgumentsContext arguments) {
    if (arguments.star != null) {
      return List.of(new Expr.Star(span(arguments)));
    }
    if (arguments.to != null) {
      Expr from = arguments.from == null ? new Expr.Star(span(arguments)) : build(arguments.from);
      return List.of(from, build(arguments.to));
    }
    return arguments.argument().stream().map(queries::argument).toList();
  }

  @Override
  public Expr visitWord(WordContext word) {
    return word(word);
  }

  @Override
  public Expr visitKeywordPackage(KeywordPackageContext context) {
    Expr first = new Expr.Word(context.getStart().getText(), span(context.getStart()));
    return new Expr.Member(first, name(context.anyName()), span(context.anyName()), span(context));
  }

  @Override
  public Expr visitParenthesized(ParenthesizedContext parenthesized) {
    return closedOff(queries.query(parenthesized.query()), span(parenthesized));
  }

  private static Expr closedOff(Expr inner, Span span) {
    if (inner instanceof Expr.With with) {
      return new Expr.With(with.names(), closedOff(with.body(), span), span);
    }
    return inner instanceof Expr.Select ? new Expr.Parenthesized(inner, span) : inner;
  }

  Expr.Word word(ParserRuleContext context) {
    return new Expr.Word(name(context), span(context));
  }

  static String name(ParserRuleContext name) {
    return unquote(name.getText());
  }

  static String unquote(String name) {
    return name.startsWith("`") ? name.substring(1, name.length() - 1) : name;
  }

  Span span(ParserRuleContext context) {
    return span(context.getStart()).to(span(context.getStop()));
  }

  Span span(Token token) {
    return Span.of(script, token);
  }
}
