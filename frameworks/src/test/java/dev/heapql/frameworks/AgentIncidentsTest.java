package dev.heapql.frameworks;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import dev.heapql.cli.Main;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;

/**
 * Does what the descriptions of the MCP tools say, with secrets hidden. Each argument comes from an
 * earlier reply, so the test knows no more of a program than an agent would.
 */
class AgentIncidentsTest {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  @TempDir static Path folder;
  private static McpSyncClient client;

  @BeforeAll
  static void connect() {
    // Spring brings Logback, which would print every message of the protocol.
    ((Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME)).setLevel(Level.WARN);
    ServerParameters server =
        ServerParameters.builder(Path.of(System.getProperty("java.home"), "bin", "java").toString())
            .args(
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "mcp",
                folder.toString(),
                "--no-startup-file",
                "--cache-dir",
                folder.resolve(".cache").toString())
            .build();
    client =
        McpClient.sync(new StdioClientTransport(server, McpJsonDefaults.getMapper()))
            .initializationTimeout(PATIENCE)
            .requestTimeout(PATIENCE)
            .build();
    client.initialize();
  }

  @AfterAll
  static void disconnect() {
    client.closeGracefully();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          HIBERNATE_EXPORT       | ExportService.exportAll( | Invoice@              | customer
          EXECUTOR_BEHIND_LOCK   | MailService.senders      | TemplateStore.render( | FutureTask
          LOADER_IN_THREAD_LOCAL | PortalServlet.VISITOR    | Thread.threadLocals   | PortalServlet$Visitor
          """)
  void theToolsLeadToTheCause(Incident incident, String holder, String evidence, String detail)
      throws IOException {
    incident.dump(folder.resolve(incident.name()));

    String newest = first("^dump .*Z +(.+)", call("list_files", Map.of()));
    String findings = call("findings", Map.of("dump", newest));
    String query = first("^query +(.+)", findings);
    String object = first("^object +(.+)", findings);

    assertThat(first("^holder +(.+)", findings)).contains(holder);
    assertThat(call("query", Map.of("dump", newest, "query", query))).contains(evidence);
    assertThat(call("inspect", Map.of("dump", newest, "object", object))).contains(detail);
  }

  private static String call(String tool, Map<String, Object> arguments) {
    CallToolResult result =
        client.callTool(CallToolRequest.builder(tool).arguments(arguments).build());
    String text = ((TextContent) result.content().get(0)).text();
    assertThat(result.isError()).withFailMessage(text).isFalse();
    return text;
  }

  private static String first(String pattern, String reply) {
    Matcher matcher = Pattern.compile(pattern, Pattern.MULTILINE).matcher(reply);
    assertThat(matcher.find()).withFailMessage("no %s in %s", pattern, reply).isTrue();
    return matcher.group(1);
  }
}
