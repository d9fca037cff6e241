package dev.heapql.model.objects;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.util.List;
import java.util.stream.Stream;

/**
 * The repeating pattern with which a redaction tool overwrites an array.
 *
 * @param bytes one period, with a character for each byte
 */
record FillPattern(String bytes) {
  /** Zeros, question marks and stars, which tools use unless they are told otherwise. */
  static final List<FillPattern> USUAL =
      Stream.of("\0", "?", "*")
          .flatMap(text -> new FillPattern(text).encodings().stream())
          .toList();

  /** The shortest filler that gives these bytes. */
  static FillPattern of(byte[] content) {
    String all = new String(content, ISO_8859_1);
    int period = 1;
    while (!all.startsWith(all.substring(period))) {
      period++;
    }
    return new FillPattern(all.substring(0, period));
  }

  /** The same text in Latin-1 and in either UTF-16, since Strings of one dump may have each. */
  List<FillPattern> encodings() {
    String text = text();
    return Stream.of(ISO_8859_1, UTF_16BE, UTF_16LE)
        .map(charset -> new String(text.getBytes(charset), ISO_8859_1))
        .distinct()
        .map(FillPattern::new)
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
