package dev.heapql.android.bitmaps;

/** What a dump holds of a bitmap's picture, in a byte array. */
public sealed interface Pixels permits RawPixels, CompressedPixels {
  /** The id of the array. */
  int array();

  /** How many of the array's bytes the picture takes, from its start. */
  int length();

  /** The picture as a file: a PNG, unless it is in a format that the JDK cannot decode. */
  ImageFile toFile();
}
