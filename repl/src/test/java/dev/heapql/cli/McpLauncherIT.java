package dev.heapql.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The MCP SDK in the built distribution. */
class McpLauncherIT {
  @Test
  void servesTheCurrentFolderWithTheArchiveOfClasses() throws IOException {
    String input = McpProtocolTest.HANDSHAKE + McpProtocolTest.query(1, "leaks() limit 1");
    Installation installation = Installation.shared();
    Path log = installation.home.resolveSibling("mcp-classes.log");

    Run run =
        installation.sh(
            "cd examples; JAVA_OPTS=-Xlog:class+load:file=%s heapql --threads 1 mcp <<'END'\n%sEND\n"
                .formatted(log, input));

    assertThat(run.output().lines()).hasSize(2).last().asString().contains("Activity@0x");
    assertThat(run.err()).isEmpty();
    assertThat(Files.readString(log)).contains("dev.heapql.cli.Main source: shared objects file");
  }

  @Test
  void otherCommandsLackTheSdkAndTheServerSaysIfItIsMissing() throws IOException {
    Path folder = Files.createTempDirectory(Installation.shared().home.getParent(), "lean");
    Installation lean =
        Installation.copyTo(
            folder, file -> !file.startsWith("lib/mcp") && !file.startsWith("lib/js"));

    // Files stand where the archive of classes would go, which takes long to make.
    Run run = lean.sh("touch var ../.cache; ls lib; heapql mcp");

    assertThat(run.out()).doesNotContain("mcp", "reactor", "databind", "slf4j");
    assertThat(run.error(2)).startsWith("error: the MCP SDK is not installed").contains("lib/mcp");
  }
}
