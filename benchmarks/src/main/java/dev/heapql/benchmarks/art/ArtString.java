package dev.heapql.benchmarks.art;

import dev.heapql.benchmarks.art.Dumped.Instance;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/**
 * A String, which in ART holds its characters itself.
 *
 * @param array the id of the array that held them in HotSpot
 */
record ArtString(String text, int hash, long array) {
  private static final Charset NATIVE_UTF_16 =
      ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN)
          ? StandardCharsets.UTF_16BE
          : StandardCharsets.UTF_16LE;

  static ArtString of(Instance string, ArtClass type, HotSpotDump dump) {
    ByteBuffer values = string.values();
    long array = values.getLong(type.offsetOf("value"));
    boolean isLatin1 = values.get(type.offsetOf("coder")) == 0;
    String text =
        new String(
            dump.byteArrays.get(array), isLatin1 ? StandardCharsets.ISO_8859_1 : NATIVE_UTF_16);
    return new ArtString(text, values.getInt(type.offsetOf("hash")), array);
  }

  /** ART compresses only ASCII. */
  FieldType element() {
    return text.chars().allMatch(c -> c > 0 && c < 0x80) ? FieldType.BYTE : FieldType.CHAR;
  }

  /** The length, and in the lowest bit whether the characters are uncompressed. */
  int count() {
    return text.length() << 1 | (element() == FieldType.CHAR ? 1 : 0);
  }

  byte[] characters() {
    return text.getBytes(
        element() == FieldType.CHAR ? StandardCharsets.UTF_16BE : StandardCharsets.US_ASCII);
  }

  int bytes() {
    return ArtClass.STRING_BYTES + text.length() * element().bytes;
  }

  /** The dump shows the characters as an array, whose address must lie within the String. */
  int arrayOffset() {
    return text.isEmpty() ? ArtHeap.ALIGNMENT : ArtClass.STRING_BYTES;
  }
}
