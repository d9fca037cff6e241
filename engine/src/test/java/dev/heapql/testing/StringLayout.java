package dev.heapql.testing;

/** The ways in which VMs have laid out {@code java.lang.String}. */
public enum StringLayout {
  /** Java 6 and Dalvik: a window of a {@code char[]}. The builder pads the array on both sides. */
  CHARS_WITH_OFFSET,
  /** Java 7 and 8: a whole {@code char[]}. */
  CHARS,
  /** Java 9 on: a {@code byte[]} of Latin-1 or little-endian UTF-16, by {@code coder}. */
  COMPACT,
  /** The same from a big-endian VM, as {@code StringUTF16.HI_BYTE_SHIFT} tells. */
  COMPACT_BIG_ENDIAN,
  /** Android 6 and 7: inline characters, dumped as an invented {@code char[]}. */
  ART_UNCOMPRESSED,
  /** Android 8 on: an invented {@code byte[]} if ASCII, and a flag in the low bit of the count. */
  ART_COMPRESSED
}
