package dev.heapql.cli;

import dev.heapql.cli.run.StdIo;

/** {@code heapql redact}. */
final class RedactCommand {
  private RedactCommand() {}

  static void run(ParsedArguments arguments, StdIo io, boolean ownsProcess) {
    throw new UnsupportedOperationException();
  }
}
