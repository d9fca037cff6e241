package dev.heapql.query.bind.calls;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Operator;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.members.Members;
import dev.heapql.query.catalog.Catalog;
import dev.heapql.query.catalog.FunctionDef;
import dev.heapql.query.ir.Bound;
import dev.heapql.work.QueryError;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Binds method calls, and the attributes of pasted OQL. A dump has no code, so only the methods of
 * Java's strings and lists, of MAT's model of an object, and {@link JavaMethods} can have a
 * meaning.
 */
public final class MethodCalls {
  public static final String NO_REFLECTION =
      "Only some methods and attributes of MAT's own classes are here. Read fields as x.name, and collections with elements(x) and entries(x).";

  /** Methods that are built-in calls on their owner and arguments. */
  private static final Map<String, String> CALLS =
      Map.of(
          "length", "length",
          "isEmpty", "empty",
          "contains", "contains",
          "startsWith", "starts_with",
          "endsWith", "ends_with",
          "toLowerCase", "lower",
          "toUpperCase", "upper",
          "replace", "replace",
          "getOutboundReferences", "outbound_references");

  /** Methods without arguments that read a property. */
  private static final Map<String, String> PROPERTIES =
      Map.of(
          "size", "@size",
          "getClass", "@class",
          "getClazz", "@class",
          "getSuperClass", "@super",
          "getName", "name",
          "getLength", "@length",
          "getObjectId", "@address",
          "getObjectAddress", "@address",
          "getUsedHeapSize", "@shallow",
          "getRetainedHeapSize", "@retained");

  private final Binder binder;
  private final Catalog catalog;

  public MethodCalls(Binder binder) {
    this.binder = binder;
    this.catalog = binder.compilation.catalog;
  }

  public Bound bind(Expr.MethodCall call) {
    JavaMethods java = new JavaMethods(binder, call);
    Optional<Expr> early =
        java.asStatic().or(() -> isMats(call.name()) ? Optional.empty() : java.asOwnField());
    if (early.isPresent()) {
      return binder.bind(early.get());
    }
    FunctionDef method = catalog.methods().find(call.name());
    if (method != null) {
      return new CallBinder(binder).function(method, asCall(call.name(), byPosition(call)));
    }
    return rewrite(call)
        .or(java::asBuiltIn)
        .map(binder::bind)
        .or(java::bindAsField)
        .orElseThrow(
            () ->
                new QueryError(
                    ErrorCode.UNKNOWN_FUNCTION,
                    call.nameSpan(),
                    "a dump holds no code, so " + call.name() + "() cannot be called",
                    java.hint()));
  }

  /** Whether a method is MAT's even where the owner has a field of its name. */
  private boolean isMats(String name) {
    return !name.matches("getName|getKey|getValue|getLength|size|length|isEmpty")
        && (isMethod(name) || PROPERTIES.containsKey(name));
  }

  /**
   * As in a Java bean, {@code x.@foo} is {@code x.getFoo()} or {@code x.isFoo()}. Without an owner
   * it is an attribute of the current row.
   */
  public Optional<Expr> getterOf(Expr attribute) {
    if (attribute instanceof Expr.Word word && word.name().startsWith("@")) {
      return getterOf(new Expr.Member(self(word), word.name(), word.span(), word.span()));
    }
    if (!(attribute instanceof Expr.Member member && member.name().matches("@\\w+"))) {
      return Optional.empty();
    }
    String name = Members.withoutMark(member.name());
    String capitalized = Character.toUpperCase(name.charAt(0)) + name.substring(1);
    return Stream.of("get" + capitalized, "is" + capitalized)
        .filter(getter -> catalog.properties().find(name) == null && isMethod(getter))
        .findFirst()
        .map(
            getter ->
                new Expr.MethodCall(
                    member.owner(), getter, List.of(), member.nameSpan(), member.span()));
  }

  /** A call such as {@code toString()} as a method of the current row, if it is one. */
  Optional<Expr> onCurrentRow(Expr.Call call) {
    Expr.MethodCall method =
        new Expr.MethodCall(
            self(call), call.name(), call.arguments(), call.nameSpan(), call.span());
    return isMethod(call.name()) || rewrite(method).isPresent()
        ? Optional.of(method)
        : Optional.empty();
  }

  private boolean isMethod(String name) {
    return CALLS.containsKey(name) || catalog.methods().find(name) != null;
  }

  private static Optional<Expr> rewrite(Expr.MethodCall call) {
    if (CALLS.containsKey(call.name())) {
      return Optional.of(asCall(CALLS.get(call.name()), call));
    }
    String property = PROPERTIES.get(call.name());
    if (property != null && call.arguments().isEmpty()) {
      return Optional.of(new Expr.Member(call.owner(), property, call.nameSpan(), call.span()));
    }
    if (call.arguments().size() != 1) {
      return Optional.empty();
    }
    Expr argument = call.arguments().get(0);
    return Optional.ofNullable(
        switch (call.name()) {
          case "get", "getValueAt" -> new Expr.Index(call.owner(), argument, call.span());
          case "equals" -> new Expr.Binary(Operator.EQUAL, call.owner(), argument, call.span());
          case "matches" -> new Expr.Binary(Operator.LIKE, call.owner(), argument, call.span());
          default -> null;
        });
  }

  /** In {@code map[0].getKey()} the index is the position of an entry, and not a key. */
  private static Expr.MethodCall byPosition(Expr.MethodCall call) {
    if (!call.name().matches("getKey|getValue") || !(call.owner() instanceof Expr.Index index)) {
      return call;
    }
    Expr all =
        new Expr.Slice(index.owner(), number(0, index), number(-1, index), index.owner().span());
    return new Expr.MethodCall(
        new Expr.Index(all, index.index(), index.span()),
        call.name(),
        call.arguments(),
        call.nameSpan(),
        call.span());
  }

  private static Expr.Call asCall(String name, Expr.MethodCall call) {
    return new Expr.Call(name, call.operands(), false, call.nameSpan(), call.span());
  }

  private static Expr number(long value, Expr at) {
    return new Expr.Literal(value, Expr.Unit.NONE, at.span());
  }

  private static Expr self(Expr at) {
    return new Expr.Word("this", at.span());
  }
}
