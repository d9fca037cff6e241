package dev.heapql.cli.shell;

import dev.heapql.cli.completion.Completions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jline.reader.Candidate;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.CompletionMatcher;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import org.jspecify.annotations.Nullable;

/** Hands {@link Completions} to JLine as they are: already matched, and already in order. */
final class TabKey implements org.jline.reader.Completer, CompletionMatcher {
  /** Few enough to be listed without a question, and to leave the query on the screen. */
  private static final int MOST_LISTED = 40;

  private String word = "";
  private String commonPrefix = "";

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    List<Completions.Choice> choices = ((Line) line).completions().choices();
    word = line.word();
    commonPrefix =
        choices.stream().map(Completions.Choice::text).reduce(TabKey::commonPrefix).orElse("");
    for (Completions.Choice choice : choices.subList(0, Math.min(choices.size(), MOST_LISTED))) {
      String remark = choice.remark().isEmpty() ? null : choice.remark();
      candidates.add(
          new Candidate(
              choice.text(),
              choice.label(),
              null,
              remark,
              null,
              null,
              choice.endsWord(),
              candidates.size()));
    }
  }

  @Override
  public void compile(
      Map<LineReader.Option, Boolean> options,
      boolean prefix,
      CompletingParsedLine line,
      boolean caseInsensitive,
      int errors,
      String originalGroupName) {}

  @Override
  public List<Candidate> matches(List<Candidate> candidates) {
    return new ArrayList<>(candidates);
  }

  @Override
  public @Nullable Candidate exactMatch() {
    return null;
  }

  /** Camel humps match choices that share nothing, and what was typed must not be lost to that. */
  @Override
  public String getCommonPrefix() {
    return commonPrefix.regionMatches(true, 0, word, 0, word.length()) ? commonPrefix : word;
  }

  private static String commonPrefix(String a, String b) {
    int mismatch = Arrays.mismatch(a.toCharArray(), b.toCharArray());
    return mismatch < 0 ? a : a.substring(0, mismatch);
  }

  /** The input, as the one word that is being completed. Nothing in it is quoted or escaped. */
  record Line(String line, int cursor, Completions completions) implements CompletingParsedLine {
    @Override
    public String word() {
      return line.substring(completions.start(), cursor);
    }

    @Override
    public int wordCursor() {
      return word().length();
    }

    @Override
    public int wordIndex() {
      return 0;
    }

    @Override
    public List<String> words() {
      return List.of(word());
    }

    @Override
    public CharSequence escape(CharSequence candidate, boolean complete) {
      return candidate;
    }

    @Override
    public int rawWordCursor() {
      return wordCursor();
    }

    @Override
    public int rawWordLength() {
      return wordCursor();
    }
  }
}
