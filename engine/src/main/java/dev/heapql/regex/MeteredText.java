package dev.heapql.regex;

import dev.heapql.work.Job;

/** A text that stops Java's matcher when it has been read too often, or the job is cancelled. */
final class MeteredText implements CharSequence {
  private static final long READS_PER_CHAR = 50;
  private static final long READS_AT_LEAST = 10_000;

  /** The budget is spent in portions, with a checkpoint between them. */
  private static final int READS_PER_PORTION = 10_000;

  private final String text;
  private long portionsLeft;
  private int readsLeft = READS_PER_PORTION;

  /** Unwinds Java's matcher, which has no other way out. */
  static final class OverBudget extends RuntimeException {
    private static final long serialVersionUID = 1;

    private OverBudget() {
      super(null, null, false, false);
    }
  }

  private MeteredText(String text, long reads) {
    this.text = text;
    this.portionsLeft = reads / READS_PER_PORTION;
  }

  /** With a budget in proportion to its length. */
  static MeteredText limited(String text) {
    return new MeteredText(text, READS_AT_LEAST + READS_PER_CHAR * text.length());
  }

  static MeteredText unlimited(String text) {
    return new MeteredText(text, Long.MAX_VALUE);
  }

  @Override
  public char charAt(int index) {
    if (--readsLeft < 0) {
      nextPortion();
    }
    return text.charAt(index);
  }

  private void nextPortion() {
    Job.checkpoint();
    if (--portionsLeft < 0) {
      throw new OverBudget();
    }
    readsLeft = READS_PER_PORTION;
  }

  @Override
  public int length() {
    return text.length();
  }

  @Override
  public CharSequence subSequence(int start, int end) {
    return text.substring(start, end);
  }

  @Override
  public String toString() {
    return text;
  }
}
