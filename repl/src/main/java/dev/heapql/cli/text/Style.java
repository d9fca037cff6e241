package dev.heapql.cli.text;

/**
 * The few looks that text can have. They use the basic colours, which every theme keeps legible.
 */
public enum Style {
  PLAIN("0"),
  STRONG("1"),
  FAINT("2"),
  ERROR("1;31"),
  SUSPECT("31"),
  GOOD("32"),
  NOTE("33"),
  KEYWORD("1;34"),
  LITERAL("35"),
  ACCENT("36");

  private final String parameters;

  Style(String parameters) {
    this.parameters = parameters;
  }

  /** The text between the escape codes that turn this style on and off. */
  public String apply(String text) {
    return this == PLAIN || text.isEmpty() ? text : "\033[" + parameters + "m" + text + "\033[0m";
  }
}
