package dev.heapql.cli.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heapql.HeapObject;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The start of a text, which may be of any length.
 *
 * @param isCut whether there is more
 */
public record Preview(String text, boolean isCut) {
  private static final int MOST_BYTES_PER_CHARACTER = 4;

  private static final Set<String> TEXT_ARRAYS = Set.of("byte[]", "char[]");
  private static final Pattern BINARY = Pattern.compile("[\\p{Cntrl}\\uFFFD&&\\S]");

  public static Preview of(String text, int length) {
    if (text.length() <= length) {
      return new Preview(text, false);
    }
    int end = Character.isLowSurrogate(text.charAt(length)) ? length - 1 : length;
    return new Preview(text.substring(0, end), true);
  }

  /** That of an object, unless its only text is its class and address. */
  public static Optional<Preview> of(HeapObject object, int length) {
    if (TEXT_ARRAYS.contains(object.className())) {
      return object
          .bytes()
          .map(bytes -> of(withoutPadding(start(bytes, length)), length))
          .filter(Preview::isReadable);
    }
    if (object.isClass() || object.className().endsWith("[]")) {
      return Optional.empty();
    }
    String text = object.bytes().map(bytes -> start(bytes, length)).orElseGet(object::toString);
    return text.equals(object.identity()) ? Optional.empty() : Optional.of(of(text, length));
  }

  /** A buffer ends with the zeros that have not been written over. */
  private static String withoutPadding(String text) {
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == 0) {
      end--;
    }
    return text.substring(0, end);
  }

  private boolean isReadable() {
    return !text.isEmpty() && !BINARY.matcher(text).find();
  }

  /** A String may fill most of a heap, so it is not read to its end. */
  private static String start(InputStream utf8, int length) {
    try (utf8) {
      return new String(utf8.readNBytes(MOST_BYTES_PER_CHARACTER * (length + 1)), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toString() {
    return isCut ? text + "…" : text;
  }
}
