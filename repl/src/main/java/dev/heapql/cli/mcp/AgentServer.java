package dev.heapql.cli.mcp;

import dev.heapql.cli.run.StdIo;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.McpSyncServer;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.ServerCapabilities;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import io.modelcontextprotocol.spec.McpSchema.ToolAnnotations;
import java.util.Map;
import java.util.Objects;

/** Offers the tools through the MCP SDK. */
public final class AgentServer {
  /** With these hints, a client may run a tool without asking its user each time. */
  private static final ToolAnnotations ONLY_READS =
      ToolAnnotations.builder().readOnlyHint(true).openWorldHint(false).build();

  private AgentServer() {}

  /** Serves one client, until its input ends. */
  public static void serve(ServerSettings settings, String version, StdIo io) {
    StdioTransport transport = new StdioTransport(McpJsonDefaults.getMapper(), io.out());
    try (ToolRunner runner = new ToolRunner(settings)) {
      McpSyncServer server =
          McpServer.sync(transport)
              .serverInfo("heapql", version)
              .instructions(AgentTools.instructions(settings))
              .capabilities(ServerCapabilities.builder().tools(/* listChanged= */ false).build())
              // ToolArguments has the plainer messages.
              .validateToolInputs(false)
              .tools(AgentTools.all(settings).stream().map(tool -> offer(tool, runner)).toList())
              .build();
      try {
        transport.serve(io.in());
      } finally {
        server.close();
      }
    }
  }

  private static SyncToolSpecification offer(AgentTool tool, ToolRunner runner) {
    return SyncToolSpecification.builder()
        .tool(
            Tool.builder(tool.name(), tool.inputSchema())
                .description(tool.description())
                .annotations(ONLY_READS)
                .build())
        .callHandler((exchange, request) -> answer(tool, request, runner))
        .build();
  }

  private static CallToolResult answer(AgentTool tool, CallToolRequest request, ToolRunner runner) {
    ToolReply reply = runner.call(tool, Objects.requireNonNullElse(request.arguments(), Map.of()));
    return CallToolResult.builder().addTextContent(reply.text()).isError(reply.isError()).build();
  }
}
