package dev.heapql.model.objects;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a redaction tool writes over an array, again and again from its start.
 *
 * @param bytes one repeat, with a character for each byte
 */
record Filler(String bytes) {
  /** Zeros, question marks and stars, which tools use unless they are told otherwise. */
  static final List<Filler> USUAL =
      Stream.of("\0", "?", "*").flatMap(text -> new Filler(text).encodings().stream()).toList();

  /** The shortest filler that gives these bytes. */
  static Filler of(byte[] content) {
    String all = new String(content, ISO_8859_1);
    int period = 1;
    while (!all.startsWith(all.substring(period))) {
      period++;
    }
    return new Filler(all.substring(0, period));
  }

  /** The same text in Latin-1 and in either UTF-16, since Strings of one dump may have each. */
  List<Filler> encodings() {
    String text = text();
    return Stream.of(ISO_8859_1, UTF_16BE, UTF_16LE)
        .map(charset -> new Filler(new String(text.getBytes(charset), ISO_8859_1)))
        .distinct()
        .toList();
  }

  /** Without the high bytes that it has in UTF-16. */
  String text() {
    return bytes.length() == 1 ? bytes : bytes.replace("\0", "");
  }

  byte byteAt(long index) {
    return (byte) bytes.charAt((int) (index % bytes.length()));
  }
}
