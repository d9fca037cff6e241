package dev.heapql.work;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Reads the rule files and lists that come with HeapQL. */
public final class RuleResources {
  private static final String FOLDER = "/dev/heapql/rules/";

  private RuleResources() {}

  /** Takes a path within the folder of rules, such as {@code layouts/guava.heapql}. */
  public static String read(String path) {
    try (InputStream in =
        requireNonNull(RuleResources.class.getResourceAsStream(FOLDER + path), path)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
