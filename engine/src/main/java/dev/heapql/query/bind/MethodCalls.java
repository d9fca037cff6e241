package dev.heapql.query.bind;

import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Operator;
import dev.heapql.grammar.QueryError;
import java.util.Map;

/**
 * Spells the method calls of pasted OQL in HeapQL. A dump has no code, so only a few have a
 * meaning.
 */
final class MethodCalls {
  static final String NO_REFLECTION =
      "MAT's own classes are not here. Read fields as x.name, built-ins as x.@name, and collections with elements(x) and entries(x).";

  /** Methods without arguments that read a property. */
  private static final Map<String, String> PROPERTIES =
      Map.of(
          "size", "@size",
          "getClass", "@class",
          "getClazz", "@class",
          "getName", "@name",
          "getLength", "@length",
          "getObjectAddress", "@address",
          "getUsedHeapSize", "@shallow",
          "getRetainedHeapSize", "@retained",
          "getDisplayName", "@display_name");

  /** Methods that are functions of their owner and arguments. */
  private static final Map<String, String> FUNCTIONS =
      Map.of(
          "toString", "to_text",
          "length", "length",
          "isEmpty", "empty",
          "contains", "contains",
          "startsWith", "starts_with",
          "endsWith", "ends_with",
          "toLowerCase", "lower",
          "toUpperCase", "upper",
          "trim", "trim");

  private MethodCalls() {}

  static Expr rewrite(Expr.MethodCall call) {
    String property = PROPERTIES.get(call.name());
    if (property != null && call.arguments().isEmpty()) {
      return new Expr.Member(call.owner(), property, call.nameSpan(), call.span());
    }
    String function = FUNCTIONS.get(call.name());
    if (function != null) {
      return new Expr.Call(function, call.operands(), false, call.nameSpan(), call.span());
    }
    if (call.arguments().size() == 1) {
      Expr argument = call.arguments().get(0);
      switch (call.name()) {
        case "get" -> {
          return new Expr.Index(call.owner(), argument, call.span());
        }
        case "equals", "matches" -> {
          return new Expr.Binary(
              call.name().equals("equals") ? Operator.EQUAL : Operator.LIKE,
              call.owner(),
              argument,
              call.span());
        }
        default -> {}
      }
    }
    throw new QueryError(
        call.nameSpan(),
        "a dump holds no code, so " + call.name() + "() cannot be called",
        NO_REFLECTION);
  }
}
