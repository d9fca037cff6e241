package dev.heapql.grammar;

import org.antlr.v4.runtime.Token;

/**
 * A range of a script's text. It carries the script along, so that an error in a function defined
 * long ago still shows the right line.
 *
 * @param start the index of its first char
 * @param end the index after its last char
 */
public record Span(String script, int start, int end) {
  static Span of(String script, Token token) {
    return new Span(script, token.getStartIndex(), token.getStopIndex() + 1);
  }

  public String text() {
    return script.substring(start, end);
  }

  public Span to(Span last) {
    return new Span(script, start, last.end);
  }

  /** The line on which the span starts, from 1. */
  public int line() {
    return 1 + (int) script.chars().limit(start).filter(c -> c == '\n').count();
  }

  /** The column at which the span starts, in code points from 1. */
  public int column() {
    return 1 + script.codePointCount(lineStart(), start);
  }

  /** The whole line on which the span starts. */
  public String lineText() {
    return script.substring(lineStart()).lines().findFirst().orElse("");
  }

  /** The width of the span on its first line. The end of input has none, but needs a caret too. */
  public int widthOnLine() {
    String firstLine = text().lines().findFirst().orElse("");
    return Math.max(1, firstLine.codePointCount(0, firstLine.length()));
  }

  private int lineStart() {
    return script.lastIndexOf('\n', start - 1) + 1;
  }

  @Override
  public String toString() {
    return text();
  }
}
