package dev.heapql.regex;

import java.util.List;

/** A part of a regular expression. */
sealed interface RegexNode {
  int UNBOUNDED = Integer.MAX_VALUE;
  int NO_LITERAL = -1;

  /** Whether it may match without consuming a character. */
  default boolean isNullable() {
    return true;
  }

  /**
   * One code point.
   *
   * @param source a pattern for it alone, flags included
   * @param literal the only code point that it matches, or {@link #NO_LITERAL}
   */
  record CharClass(String source, int literal) implements RegexNode {
    /** A dot under the default flags. */
    static final CharClass ANY = new CharClass("(?:.)", NO_LITERAL);

    @Override
    public boolean isNullable() {
      return false;
    }
  }

  /** An anchor, a lookbehind or the like, which matches in at most one way and is left to Java. */
  record Opaque(String source, boolean isNullable) implements RegexNode {}

  record Sequence(List<RegexNode> parts) implements RegexNode {
    @Override
    public boolean isNullable() {
      return parts.stream().allMatch(RegexNode::isNullable);
    }
  }

  record Alternation(List<RegexNode> branches) implements RegexNode {
    @Override
    public boolean isNullable() {
      return branches.stream().anyMatch(RegexNode::isNullable);
    }
  }

  record Repeat(RegexNode body, int min, int max, boolean lazy) implements RegexNode {
    @Override
    public boolean isNullable() {
      return min == 0 || body.isNullable();
    }
  }

  record Capture(int group, RegexNode body) implements RegexNode {
    @Override
    public boolean isNullable() {
      return body.isNullable();
    }
  }

  /** Keeps the first way in which its body matches. */
  record Atomic(RegexNode body) implements RegexNode {
    @Override
    public boolean isNullable() {
      return body.isNullable();
    }
  }

  record Lookahead(RegexNode body, boolean negated) implements RegexNode {}

  /** The {@code flags} are those in force, as a pattern would write them. */
  record BackReference(int group, String flags) implements RegexNode {}
}
