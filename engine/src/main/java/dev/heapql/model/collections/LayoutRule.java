package dev.heapql.model.collections;

import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Statement;
import dev.heapql.grammar.Syntax;
import dev.heapql.model.collections.Containers.Kind;
import dev.heapql.work.Lazy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One {@code define layout on …}: how the instances of some classes keep their content. */
public final class LayoutRule {
  /** The name that such rules define. */
  public static final String NAME = "layout";

  /** What a rule says that its classes are, which is the outermost call of its body. */
  enum Role {
    LIST(Kind.LIST),
    SET(Kind.SET),
    QUEUE(Kind.QUEUE),
    MAP(Kind.MAP),
    /** A node, a segment or another object that only serves a collection. */
    PART(Kind.NONE),
    /** The fields that these classes declare in collections are of no interest to their users. */
    INTERNALS(Kind.NONE);

    final Kind kind;

    Role(Kind kind) {
      this.kind = kind;
    }

    static Optional<Role> called(String name) {
      return Stream.of(values()).filter(role -> role.name().equalsIgnoreCase(name)).findFirst();
    }
  }

  final LayoutClasses owner;
  final Role role;
  final boolean isBuiltIn;

  /** The fields that classes other than the owner must have for the rule to fit, by class. */
  final Map<String, List<String>> fieldsOfNodes;

  private final String text;
  private final Lazy<CompiledRule> compiled;

  private LayoutRule(
      LayoutClasses owner,
      Role role,
      boolean isBuiltIn,
      Map<String, List<String>> fieldsOfNodes,
      String text,
      Supplier<Expr> body) {
    this.owner = owner;
    this.role = role;
    this.isBuiltIn = isBuiltIn;
    this.fieldsOfNodes = fieldsOfNodes;
    this.text = text;
    this.compiled = new Lazy<>(() -> new CompiledRule(role, (Expr.Call) body.get()));
  }

  /** A user's rule. One that could fit no dump is refused with a {@link QueryError}. */
  public static LayoutRule of(Statement.DefineProperty rule) {
    return checked(LayoutClasses.of(rule.owner()), rule.body(), Map.of(), rule.span().text());
  }

  /** A rule that a program has made. */
  public static LayoutRule of(
      String className, Expr body, Map<String, List<String>> fieldsOfNodes) {
    String text = className + " = " + body.span().text();
    return checked(LayoutClasses.named(className), body, fieldsOfNodes, text);
  }

  /** It is parsed only when an object of its class is read. */
  static LayoutRule builtIn(LayoutClasses owner, Role role, String text) {
    Supplier<Expr> body = () -> ((Statement.DefineProperty) Syntax.parse(text).get(0)).body();
    return new LayoutRule(owner, role, true, Map.of(), text, body);
  }

  /** Whether an expression has the form of a layout, which no property's body has. */
  public static boolean isLayout(Expr body) {
    return roleOf(body).isPresent();
  }

  private static LayoutRule checked(
      LayoutClasses owner, Expr body, Map<String, List<String>> fieldsOfNodes, String text) {
    Role role =
        roleOf(body)
            .orElseThrow(
                () ->
                    RuleSyntax.invalid(
                        body,
                        "a layout starts with what its class is",
                        "Put it in list(…), set(…), queue(…), map(…) or part(…)."));
    LayoutRule rule = new LayoutRule(owner, role, false, fieldsOfNodes, text, () -> body);
    rule.compiled();
    return rule;
  }

  private static Optional<Role> roleOf(Expr body) {
    return body instanceof Expr.Call call ? Role.called(call.name()) : Optional.empty();
  }

  CompiledRule compiled() {
    return compiled.get();
  }

  @Override
  public String toString() {
    return text;
  }
}
