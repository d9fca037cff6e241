package dev.heapql.cli.run;

import dev.heapql.Heap;

/**
 * An open dump.
 *
 * @param name what the user calls it
 * @param isOneOfMany whether rows and messages must say which dump they are about
 */
public record Dump(Heap heap, String name, boolean isOneOfMany) {
  /** The name if it must be said, or else empty. */
  public String label() {
    return isOneOfMany ? name : "";
  }
}
