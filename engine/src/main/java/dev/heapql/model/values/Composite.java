package dev.heapql.model.values;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value of several parts, which compare from left to right.
 *
 * @param parts keys, of which any may be null
 * @param text how it reads. Equal values have the same
 */
public record Composite(Kind kind, List<@Nullable Object> parts, String text) {
  /** Values of two kinds are never equal. */
  public enum Kind {
    TUPLE,
    IP_ADDRESS,
    SOCKET_ADDRESS,
    OFFSET_TIME,
    PERIOD,
    RECORD,
    /** An object of a dump that has been closed. Its parts are that dump and its label. */
    OBJECT
  }

  /** A month has no fixed length, and a record does not say how it sorts. */
  public boolean hasOrder() {
    return kind != Kind.PERIOD && kind != Kind.RECORD && kind != Kind.OBJECT;
  }

  @Override
  public String toString() {
    return text;
  }
}
