package dev.heapql.cli;

import dev.heapql.HeapOptions;
import dev.heapql.cli.mcp.AgentServer;
import dev.heapql.cli.mcp.ServerSettings;
import dev.heapql.cli.mcp.SharedFolders;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.OptionValues;
import dev.heapql.cli.run.StdIo;
import java.time.Duration;

/** {@code heapql mcp}: serves a coding agent on standard input and output. */
final class McpCommand {
  /** Many clients give up on a call after a minute, and the agent would then learn nothing. */
  private static final Duration DEFAULT_TIME_LIMIT = Duration.ofSeconds(50);

  private static final String SDK_CLASS = "io/modelcontextprotocol/server/McpServer.class";

  private McpCommand() {}

  static void run(ParsedArguments arguments, StdIo io, boolean ownsProcess) {
    requireSdk();
    if (ownsProcess) {
      // What an extension prints must not come between the protocol's messages.
      System.setOut(System.err);
    }
    SharedFolders folders = SharedFolders.of(arguments.operands());
    HeapOptions options = arguments.heapOptions(arguments.startupFile(io));
    Duration timeLimit =
        arguments.text(Flag.TIMEOUT).map(OptionValues::duration).orElse(DEFAULT_TIME_LIMIT);
    if (io.terminals().in()) {
      io.note("this is a server for a coding agent to start; Ctrl-D ends it");
    }
    AgentServer.serve(
        new ServerSettings(folders, options, arguments.has(Flag.STRINGS), timeLimit),
        Usage.version(),
        io);
  }

  private static void requireSdk() {
    if (McpCommand.class.getClassLoader().getResource(SDK_CLASS) == null) {
      throw Failure.usage(
          "the MCP SDK is not installed", "Put its jars in lib/mcp, as the release has them.");
    }
  }
}
