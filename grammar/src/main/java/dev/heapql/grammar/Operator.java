package dev.heapql.grammar;

/** The operators of expressions. */
public enum Operator {
  AND("and"),
  OR("or"),
  NOT("not"),
  EQUAL("="),
  NOT_EQUAL("!="),
  LESS("<"),
  LESS_OR_EQUAL("<="),
  GREATER(">"),
  GREATER_OR_EQUAL(">="),
  LIKE("like"),
  INSTANCEOF("instanceof"),
  ADD("+"),
  SUBTRACT("-"),
  MULTIPLY("*"),
  DIVIDE("/"),
  REMAINDER("%"),
  CONCATENATE("||"),
  SHIFT_LEFT("<<"),
  SHIFT_RIGHT(">>"),
  SHIFT_RIGHT_UNSIGNED(">>>"),
  BIT_AND("&"),
  BIT_OR("|"),
  BIT_XOR("^"),
  BIT_NOT("~");

  private final String symbol;

  Operator(String symbol) {
    this.symbol = symbol;
  }

  public String symbol() {
    return symbol;
  }

  static Operator spelt(String symbol) {
    String usual =
        switch (symbol) {
          case "==" -> "=";
          case "<>" -> "!=";
          default -> symbol;
        };
    for (Operator operator : values()) {
      if (operator.symbol.equals(usual)) {
        return operator;
      }
    }
    throw new IllegalArgumentException(
        "the grammar has an operator that the tree lacks: " + symbol);
  }
}
