package dev.heapql.cli;

import dev.heapql.cli.run.StdIo;

/** {@code heapql serve}. */
final class ServeCommand {
  private ServeCommand() {}

  static void run(ParsedArguments arguments, StdIo io, boolean ownsProcess) {
    throw new UnsupportedOperationException();
  }
}
