package dev.heapql.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heapql.HeapQlException;
import dev.heapql.Query;
import dev.heapql.Session;
import dev.heapql.grammar.Lexeme;
import dev.heapql.grammar.Syntax;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Statements or a script to run.
 *
 * @param file where the text came from, or empty if it was typed or piped
 */
public record Input(String file, String text) {
  private static final Pattern BITMAPS = Pattern.compile("(?i)\\bbitmaps\\b");
  private static final int MAX_BYTES = 4 * Syntax.MAX_LENGTH;

  public static Input typed(String text) {
    return new Input("", text);
  }

  public static Input read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return new Input(file.toString(), decode(in, file.toString()));
    } catch (IOException e) {
      throw Failure.cannot("read " + file, e);
    }
  }

  public static Input piped(InputStream in) {
    try {
      return typed(decode(in, "standard input"));
    } catch (IOException e) {
      throw Failure.cannot("read standard input", e);
    }
  }

  public boolean mayReadBitmaps() {
    return BITMAPS.matcher(text).find();
  }

  private static String decode(InputStream in, String name) throws IOException {
    byte[] bytes = in.readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw Failure.unreadable(name + " is too large to be queries or a script");
    }
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw Failure.unreadable(name + " is not UTF-8 text, as queries and scripts must be");
    }
  }

  public boolean isScript() {
    return file.toLowerCase(Locale.ROOT).endsWith(".js");
  }

  /** Whether this may hold an assertion. The text need not be well formed. */
  public boolean mayCheck() {
    return isScript()
        || Lexeme.of(text).stream().anyMatch(word -> word.text().equalsIgnoreCase("assert"));
  }

  /** Parses the text into its statements. */
  public List<Query> statements(Session session) {
    try {
      return session.prepare(text).statements();
    } catch (HeapQlException e) {
      Failure failure = Failure.inFile(file, e);
      boolean isCommand = e.position().filter(at -> at.lineText().startsWith(":")).isPresent();
      throw isCommand
          ? Failure.usage(failure.getMessage(), "Commands with a colon work only at the prompt.")
          : failure;
    }
  }
}
