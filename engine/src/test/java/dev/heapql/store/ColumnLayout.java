package dev.heapql.store;

import dev.heapql.testing.Corpus;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A line of a Javadoc comment that describes a column of the index: {@code references.starts
 * int[objects + 2] …}.
 *
 * @param name the stage and the column
 * @param length a number, {@code [factor *] name [+ constant]}, or empty if it may be any
 */
record ColumnLayout(String name, int elementBytes, String length) {
  private static final int PACKED = 0;
  private static final Pattern LINE =
      Pattern.compile("(?m)^ \\* ([a-z-]+\\.\\w+) +(byte|int|long|packed)\\[(.*?)] +\\S");
  private static final Pattern LENGTH =
      Pattern.compile("(?:(\\d+) \\* )?([a-z]\\w*)(?: \\+ (\\d+))?");

  /** The texts of the engine's source files that can write columns. */
  static List<String> sourcesOfWriters() throws IOException {
    List<String> sources = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Corpus.projectRoot().resolve("engine/src/main/java"))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".java")).toList()) {
        sources.add(Files.readString(file));
      }
    }
    return sources.stream().filter(text -> text.contains("StageWriter")).toList();
  }

  static List<ColumnLayout> all() throws IOException {
    return sourcesOfWriters().stream()
        .flatMap(text -> LINE.matcher(text).results())
        .map(line -> new ColumnLayout(line.group(1), bytesOf(line.group(2)), line.group(3)))
        .toList();
  }

  private static int bytesOf(String type) {
    return switch (type) {
      case "packed" -> PACKED;
      case "long" -> Long.BYTES;
      case "int" -> Integer.BYTES;
      default -> Byte.BYTES;
    };
  }

  /**
   * Whether a file has as many elements as this layout says.
   *
   * @param counts the values of the names in lengths. One that is new is solved for, and added
   */
  boolean fits(byte[] file, Map<String, Long> counts) {
    if (elementBytes == PACKED) {
      return hasLength(ByteBuffer.wrap(file).order(ByteOrder.nativeOrder()).getLong(), counts);
    }
    return file.length % elementBytes == 0 && hasLength(file.length / elementBytes, counts);
  }

  private boolean hasLength(long elements, Map<String, Long> counts) {
    Matcher terms = LENGTH.matcher(length);
    if (!terms.matches()) {
      return length.isEmpty() || elements == Long.parseLong(length);
    }
    long factor = terms.group(1) == null ? 1 : Long.parseLong(terms.group(1));
    long constant = terms.group(3) == null ? 0 : Long.parseLong(terms.group(3));
    long count = counts.computeIfAbsent(terms.group(2), unknown -> (elements - constant) / factor);
    return elements == factor * count + constant;
  }
}
