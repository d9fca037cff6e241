package dev.heapql.cli;

import dev.heapql.cli.run.StdIo;

/** {@code heapql mcp}. */
final class McpCommand {
  private McpCommand() {}

  static void run(ParsedArguments arguments, StdIo io, boolean ownsProcess) {
    throw new UnsupportedOperationException();
  }
}
