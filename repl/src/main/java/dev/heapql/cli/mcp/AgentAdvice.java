package dev.heapql.cli.mcp;

import dev.heapql.Builtin;
import dev.heapql.HeapQlException;
import dev.heapql.Result;
import dev.heapql.cli.run.Failure;
import java.nio.file.InvalidPathException;
import java.util.Optional;

/** Adds what an agent can do about an error, a note or a doubt. It cannot give a flag. */
final class AgentAdvice {
  static final String DUMP = "Give the argument 'dump'; list_files shows the dumps.";

  private static final String MAPPING = "The argument 'mapping' takes the mapping file.";
  private static final String BASELINE = "The argument 'baseline' takes the earlier dump.";
  private static final String HIDDEN =
      "Work from classes, references, sizes and lengths. Only the user can have contents shown.";
  private static final String MEMORY = "Ask for less, or aggregate.";

  private AgentAdvice() {}

  /** The message for anything that a tool can throw. */
  static String explain(Throwable thrown, ServerSettings settings) {
    if (thrown instanceof HeapQlException error) {
      return (error.render() + "\n" + remedy(error, settings.folders())).stripTrailing();
    } else if (thrown instanceof Failure || thrown instanceof InvalidPathException) {
      return Failure.of(thrown).getMessage();
    } else if (thrown instanceof OutOfMemoryError) {
      return "out of memory\n" + MEMORY;
    }
    // The message of an unforeseen exception may quote the heap.
    return "a fault in HeapQL itself: "
        + (settings.showsSecrets() ? thrown.toString() : thrown.getClass().getName());
  }

  private static String remedy(HeapQlException error, SharedFolders folders) {
    return switch (error.code()) {
      case NO_DUMP -> DUMP;
      case NO_BASELINE -> BASELINE;
      case UNKNOWN_OR_OBFUSCATED_CLASS -> MAPPING;
      case MISSING_PARAMETER -> "Write the value into the query, or name it with 'let'.";
      case OUT_OF_MEMORY -> MEMORY;
      case DUMP_CHANGED -> "Call again to read it as it is now.";
      case FILE_NOT_ALLOWED ->
          "Give the absolute path of a file under " + folders + ", as list_files shows it.";
      case SYNTAX_ERROR, INVALID_QUERY, UNKNOWN_FUNCTION, UNKNOWN_NAME ->
          error.hint().isEmpty() ? "The tool help teaches the language." : "";
      case UNKNOWN_FIELD, UNKNOWN_COLUMN ->
          error.hint().isEmpty() ? "'describe' before a class or a query lists its names." : "";
      default -> "";
    };
  }

  static String text(Result.Note note) {
    return switch (note.code()) {
      case UNREACHABLE_LEFT_OUT -> note.text() + "; unreachable() lists them";
      default -> note.text();
    };
  }

  static String text(Result.Doubt doubt) {
    return switch (doubt.code()) {
      case MISSING_NAME -> doubt + " " + MAPPING;
      case MISSING_LOCALS -> doubt + " unreachable() lists them.";
      case SECRETS_HIDDEN -> doubt.cause() + ". " + HIDDEN;
      default -> doubt.toString();
    };
  }

  /** The argument without which a built-in is of no use. */
  static Optional<String> on(Builtin builtin) {
    return switch (builtin.name()) {
      case "baseline", "growth" -> Optional.of(BASELINE);
      case "merged_with" -> Optional.of(MAPPING);
      default -> Optional.empty();
    };
  }
}
