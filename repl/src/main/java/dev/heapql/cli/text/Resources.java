package dev.heapql.cli.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Reads the text files in HeapQL's own jar. */
public final class Resources {
  private Resources() {}

  /** The file of this name in the package of a class. */
  public static String read(Class<?> neighbour, String name) {
    try (InputStream in = requireNonNull(neighbour.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
