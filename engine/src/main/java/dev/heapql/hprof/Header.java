package dev.heapql.hprof;

import dev.heapql.ErrorCode;
import dev.heapql.work.InputError;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/**
 * The start of a dump.
 *
 * @param version such as {@code 1.0.2}
 */
public record Header(String version, int idSize, long timestampMillis) {
  static final String MAGIC = "JAVA PROFILE 1.0.";
  static final int SIZE = MAGIC.length() + 2 + Integer.BYTES + Long.BYTES;

  /** Enough of a file's start to tell what it is. */
  static final int SNIFFED_BYTES = 512;

  /**
   * Reads the header from a file's first bytes.
   *
   * @throws InputError saying what the file is, if it is no dump
   */
  static Header parse(byte[] start, Path file) {
    String text = new String(start, StandardCharsets.ISO_8859_1);
    if (!text.startsWith(MAGIC) || start.length < SIZE || start[MAGIC.length() + 1] != 0) {
      throw new InputError(ErrorCode.NOT_A_DUMP, file + " is " + identify(text));
    }
    char minor = text.charAt(MAGIC.length());
    if (minor < '1' || minor > '3') {
      throw new InputError(
          ErrorCode.UNSUPPORTED_DUMP,
          file + " has an unknown version of the hprof format; 1.0.1 to 1.0.3 can be read");
    }
    ByteBuffer numbers = ByteBuffer.wrap(start).position(MAGIC.length() + 2);
    int idSize = numbers.getInt();
    if (idSize != Integer.BYTES && idSize != Long.BYTES) {
      throw new InputError(
          ErrorCode.DAMAGED_DUMP,
          file + " is damaged: its header gives ids " + idSize + " bytes, not 4 or 8");
    }
    return new Header("1.0." + minor, idSize, numbers.getLong());
  }

  /**
   * A trace is a sequence of protocol buffer fields with the number 1, whose tag is a line feed.
   */
  static boolean startsTrace(byte[] start) {
    String text = new String(start, StandardCharsets.ISO_8859_1);
    return text.startsWith("\n") && !isText(text);
  }

  /** Only Android writes this version, though {@code hprof-conv} relabels it. */
  public boolean isAndroid() {
    return version.equals("1.0.3");
  }

  private static String identify(String start) {
    if (start.isEmpty()) {
      return "empty, not a heap dump";
    }
    if (start.startsWith(MAGIC) && start.startsWith(", created", MAGIC.length() + 1)) {
      return "a text hprof profile, not a binary heap dump (the hprof agent needs format=b)";
    }
    if (MAGIC.startsWith(start) || (start.startsWith(MAGIC) && start.length() < SIZE)) {
      return "a heap dump that was cut off inside its header";
    }
    return foreignFormat(start) + ", not a heap dump in the hprof format";
  }

  private static String foreignFormat(String start) {
    if (start.contains("portable heap dump")) {
      return "an IBM portable heap dump (PHD)";
    }
    if (start.startsWith("\034\0\0\0\0")) {
      return "one part of an unfinished dump (open the file without the .p ending)";
    }
    if (start.startsWith("\177ELF")) {
      return "a core dump or a program";
    }
    if (start.startsWith("FLR\0")) {
      return "a Java Flight Recording";
    }
    if (start.startsWith("version https://git-lfs")) {
      return "a Git LFS pointer";
    }
    return isText(start) ? "a text file" : "a binary file of an unknown kind";
  }

  private static boolean isText(String start) {
    return start.chars().allMatch(c -> c >= ' ' || Character.isWhitespace(c));
  }
}
