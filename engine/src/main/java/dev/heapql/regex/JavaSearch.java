package dev.heapql.regex;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A search by Java's matcher. It throws {@link MeteredText.OverBudget} if that takes too long. */
final class JavaSearch implements Search {
  private final Matcher matcher;

  JavaSearch(Pattern pattern, String text) {
    this.matcher = pattern.matcher(MeteredText.limited(text));
  }

  @Override
  public boolean matches() {
    return matcher.matches();
  }

  @Override
  public boolean find() {
    return matcher.find();
  }

  @Override
  public int start(int group) {
    return matcher.start(group);
  }

  @Override
  public int end(int group) {
    return matcher.end(group);
  }
}
