package dev.heapql.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.cli.run.Terminals;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Gives {@code heapql mcp} the lines of the protocol, and then the end of its input. */
class McpProtocolTest {
  static final String HANDSHAKE =
      """
      {"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18",\
      "capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
      {"jsonrpc":"2.0","method":"notifications/initialized"}
      """;

  private static final String ENDLESS =
      "select count(*) from objects a, objects b, objects c, objects d"
          + " where a.address + b.address < c.address + d.address";

  @Test
  void answersEveryRequestBeforeItEnds() {
    String calls =
        String.join(
            "", IntStream.rangeClosed(1, 20).mapToObj(id -> query(id, "select 'é' t")).toList());

    Run run = serve(HANDSHAKE + calls);

    assertThat(run.err()).isEmpty();
    assertThat(run.output().lines())
        .hasSize(21)
        .allMatch(line -> line.startsWith("{\"jsonrpc\":\"2.0\"") && line.contains("\"result\""))
        .filteredOn(line -> line.contains("é"))
        .hasSize(20);
  }

  @Test
  void goesOnAfterALineThatIsNoMessage() {
    List<String> lines =
        serve("hello\n\n[]\n" + HANDSHAKE + query(1, "select 42")).output().lines().toList();

    assertThat(lines).hasSize(4);
    assertThat(lines.subList(0, 2)).allMatch(line -> line.contains("not a JSON-RPC message"));
    assertThat(lines.get(3)).contains("42");
  }

  /** A client of the stateless revision of the protocol then falls back to the handshake. */
  @Test
  void aRequestForDiscoveryIsRefusedAtOnce() {
    String discover = "{\"jsonrpc\":\"2.0\",\"id\":\"d\",\"method\":\"server/discover\"}\n";

    assertThat(serve(discover + HANDSHAKE).output()).contains("-32601", "serverInfo");
  }

  @Test
  void aCallThatTheClientCancelsGetsNoAnswer() {
    String cancel =
        "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/cancelled\",\"params\":{\"requestId\":1}}\n";

    assertThat(serve(HANDSHAKE + query(1, ENDLESS) + cancel + query(2, "select 42")).output())
        .contains("\"id\":2")
        .doesNotContain("\"id\":1");
  }

  @Test
  void aQueryHasATimeLimit() {
    assertThat(serve(HANDSHAKE + query(1, ENDLESS), "--timeout", "200ms").output())
        .contains("error: timed out after 200", "\"isError\":true");
  }

  @Test
  void refusesWhatIsNoFolder() {
    assertThat(Run.of("mcp", Run.SAMPLE).error(2)).contains("is not a folder");
    assertThat(Run.of("mcp", "absent").error(3)).contains("there is no such file or folder");
  }

  static String query(int id, String query) {
    return """
        {"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"query",\
        "arguments":{"dump":"sample.hprof","query":"%s"}}}
        """
        .formatted(id, query);
  }

  private static Run serve(String input, String... flags) {
    String[] arguments =
        Stream.concat(Stream.of("mcp", "../examples"), Stream.of(flags)).toArray(String[]::new);
    return Run.with(input, Terminals.NONE, Map.of(), arguments);
  }
}
