package dev.heapql.cli.run;

import static java.util.stream.Collectors.joining;

import dev.heapql.Builtin;
import dev.heapql.HeapQlException;
import dev.heapql.NoteCode;
import dev.heapql.Result;
import java.util.Optional;

/** Adds the flag to use to the library's errors, notes and doubts, which know of no flags. */
public final class Advice {
  private static final String MAPPING = "--mapping takes the mapping file.";

  private Advice() {}

  /** The error as the library renders it, with a last line if a flag would help. */
  public static String render(HeapQlException error) {
    String advice =
        switch (error.code()) {
          case NO_BASELINE -> "Name one with --baseline.";
          case MISSING_PARAMETER -> parameter(error);
          case UNKNOWN_OR_OBFUSCATED_CLASS -> MAPPING;
          case OUT_OF_MEMORY -> "JAVA_OPTS=-Xmx… sets how much Java may use.";
          case UNDECIDED -> undecided(error);
          default -> "";
        };
    return advice.isEmpty() ? error.render() : error.render() + "\n" + advice;
  }

  public static String text(Result.Note note) {
    return note.text()
        + switch (note.code()) {
          case UNREACHABLE_LEFT_OUT -> "; --unreachable includes them";
          case SEVERAL_SNAPSHOTS -> "; --snapshot chooses another";
          default -> "";
        };
  }

  public static String text(Result.Doubt doubt) {
    String advice = remedy(doubt.code());
    return advice.isEmpty() ? doubt.toString() : doubt + " " + advice;
  }

  /** The flag without which a built-in is of no use. */
  public static Optional<String> on(Builtin builtin) {
    return switch (builtin.name()) {
      case "baseline", "growth" -> Optional.of("--baseline names the earlier dump.");
      case "merged_with" -> Optional.of(MAPPING);
      default -> Optional.empty();
    };
  }

  private static String remedy(NoteCode doubt) {
    return switch (doubt) {
      case MISSING_NAME -> MAPPING;
      case MISSING_LOCALS -> "--unreachable includes them.";
      default -> "";
    };
  }

  private static String undecided(HeapQlException error) {
    return error.undecided().orElseThrow().doubts().stream()
        .map(doubt -> remedy(doubt.code()))
        .filter(advice -> !advice.isEmpty())
        .distinct()
        .collect(joining("\n"));
  }

  /** A hint means that the name is close to one that has a value, and so is probably misspelt. */
  private static String parameter(HeapQlException error) {
    return error
        .position()
        .filter(at -> error.hint().isEmpty())
        .map(at -> "Give it one with --param " + underlined(at).substring("$".length()) + "=…")
        .orElse("");
  }

  private static String underlined(HeapQlException.Position at) {
    return new String(at.lineText().codePoints().toArray(), at.column() - 1, at.length());
  }
}
