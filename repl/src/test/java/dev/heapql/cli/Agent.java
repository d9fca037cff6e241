package dev.heapql.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The SDK's own client, connected to {@code heapql mcp} in a process of its own. */
final class Agent implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  final McpSyncClient client;

  /** What a tool answered. */
  record Reply(String text, boolean isError) {
    String output() {
      assertThat(isError).withFailMessage(text).isFalse();
      return text;
    }

    String error() {
      assertThat(isError).withFailMessage(text).isTrue();
      assertThat(text).doesNotContain("a fault in HeapQL").doesNotContainPattern(" --[a-z]");
      return text;
    }
  }

  /** Takes what follows {@code heapql mcp}. */
  Agent(String... arguments) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> start =
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "mcp");
    ServerParameters server =
        ServerParameters.builder(java)
            .args(Stream.concat(start.stream(), Stream.of(arguments)).toList())
            .build();
    client =
        McpClient.sync(new StdioClientTransport(server, McpJsonDefaults.getMapper()))
            .initializationTimeout(PATIENCE)
            .requestTimeout(PATIENCE)
            .build();
    client.initialize();
  }

  /** The arguments are names and values in turn. */
  Reply call(String tool, Object... arguments) {
    Map<String, Object> named = new HashMap<>();
    for (int i = 0; i < arguments.length; i += 2) {
      named.put((String) arguments[i], arguments[i + 1]);
    }
    CallToolResult result = client.callTool(CallToolRequest.builder(tool).arguments(named).build());
    assertThat(result.content()).hasSize(1);
    return new Reply(((TextContent) result.content().get(0)).text(), result.isError());
  }

  Reply query(String dump, String query) {
    return call("query", "dump", dump, "query", query);
  }

  @Override
  public void close() {
    client.closeGracefully();
  }
}
