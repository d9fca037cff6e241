package dev.heapql.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Tests when {@code ./heapql} builds, in an empty checkout with a stand-in for Maven. */
@DisabledOnOs(OS.WINDOWS)
class CheckoutLauncherTest {
  private static final String MAVEN =
      """
      #!/bin/sh
      [ ! -e broken ] || { echo 'a compile error'; exit 1; }
      for argument; do image=${argument#-Dimage.directory=}/heapql/heapql; done
      mkdir -p "$image/bin"
      printf '#!/bin/sh\\necho "$PWD" "$@"\\n' >"$image/bin/heapql"
      chmod +x "$image/bin/heapql"
      """;

  @TempDir Path folder;
  private Path checkout;
  private Path source;

  @BeforeEach
  void layOut() throws IOException {
    checkout = Files.createDirectory(folder.resolve("a checkout"));
    for (String module : List.of("grammar", "engine", "repl")) {
      Files.createDirectories(checkout.resolve(module + "/src/main"));
      Files.createFile(checkout.resolve(module + "/pom.xml"));
    }
    Files.createFile(checkout.resolve("pom.xml"));
    source = Files.createFile(checkout.resolve("engine/src/main/Heap.java"));
    Files.copy(
        Path.of("../heapql"), checkout.resolve("heapql"), StandardCopyOption.COPY_ATTRIBUTES);
    Files.createSymbolicLink(folder.resolve("link"), Path.of("a checkout/heapql"));
    assertThat(Files.writeString(folder.resolve("mvn"), MAVEN).toFile().setExecutable(true))
        .isTrue();
  }

  private Run run() throws IOException {
    ProcessBuilder builder = new ProcessBuilder("./link", "an argument").directory(folder.toFile());
    builder.environment().merge("PATH", folder.toString(), (rest, first) -> first + ":" + rest);
    Process process = builder.start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Run(process.onExit().join().exitValue(), out, err);
  }

  @Test
  void buildsOnceAndRunsInTheCallersFolder() throws IOException {
    String echo = folder.toRealPath() + " an argument\n";

    assertThat(run()).isEqualTo(new Run(0, echo, "Building HeapQL...\n"));
    assertThat(run()).isEqualTo(new Run(0, echo, ""));
  }

  @Test
  void neverRunsOldCodeAfterAChange() throws IOException {
    run();
    Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(5)));
    Files.createFile(checkout.resolve("broken"));

    Run run = run();

    assertThat(run.error(2)).contains("a compile error", "the build failed");
    assertThat(run.out()).isEmpty();
  }
}
