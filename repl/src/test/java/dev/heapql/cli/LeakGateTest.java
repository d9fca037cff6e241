package dev.heapql.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --accepted} and {@code --accept}. */
class LeakGateTest {
  private static final String GATE = "assert empty(leaks() where not accepted)";
  private static final String HEADER = "heapql-accepted-leaks 1\n";

  @TempDir Path folder;
  private Path file;
  private String accepted;

  @BeforeEach
  void nameTheFile() {
    file = folder.resolve("my app").resolve("accepted leaks.txt");
    accepted = file.toString();
  }

  @Test
  void theGatePassesOnceTheLeaksAreAccepted() {
    assertThat(Run.onSample("--accepted", accepted, "-e", GATE).error(3)).contains("no such file");
    assertThat(Run.onSample("--accepted", accepted, "--accept").error(0))
        .contains("4 added, 0 kept");
    assertThat(Run.onSample("--accepted", accepted, "-e", GATE).output()).isEmpty();
  }

  @Test
  void withSeveralDumpsALeakIsGoneOnlyIfNoneHasIt() throws IOException {
    String cart = leaking("cartScreen");
    String search = leaking("findScreen");
    Run.of(cart, "--accepted", accepted, "--accept").output();
    write(Files.readString(file) + "app.Screen: static Cache.old\n");

    Run gate = Run.of(cart, search, "--accepted", accepted, "-e", GATE);
    assertThat(gate.out())
        .contains("signature: com.example.shop.ProductActivity: static Analytics.findScreen");
    assertThat(gate.error(1))
        .containsOnlyOnce("does not occur")
        .contains("occur: app.Screen: static Cache.old");

    assertThat(Run.of(cart, search, cart, "--accepted", accepted, "--accept").error(0))
        .contains(
            "accepted: com.example.shop.ProductActivity: static Analytics.findScreen",
            "gone: app.Screen: static Cache.old",
            "1 added, 4 kept, 1 commented out");
    assertThat(Run.of(cart, search, "--accepted", accepted, "-e", GATE).error(0))
        .doesNotContain("does not occur");
  }

  @Test
  void oneBadDumpLeavesTheFileAsItWas() throws IOException {
    byte[] sample = Files.readAllBytes(Path.of(Run.SAMPLE));
    Path cut =
        Files.write(folder.resolve("cut.hprof"), Arrays.copyOf(sample, sample.length - 2000));
    String text = HEADER + "app.Screen: static Cache.old\n";
    write(text);

    for (Path bad : new Path[] {cut, folder.resolve("missing.hprof")}) {
      assertThat(Run.of(bad.toString(), Run.SAMPLE, "--accepted", accepted, "--accept").error(3))
          .contains(bad.toString(), accepted + " was not changed");
      assertThat(file).hasContent(text);
    }
  }

  @Test
  void aDoubtKeepsTheFileFromBeingWritten() {
    String rule = "define destroyed on Order = doubt('it is unclear', 'Look.')";

    assertThat(Run.onSample("-e", rule, "--accepted", accepted, "--accept").error(3))
        .contains("doubt: it is unclear");
    assertThat(file).doesNotExist();
  }

  @Test
  void acceptWritesOverNothingElse() throws IOException {
    write("plugins { java }\n");

    assertThat(Run.onSample("--accepted", accepted, "--accept").error(3))
        .contains("not a file of accepted leaks");
    assertThat(Run.onSample("--accepted", Run.SAMPLE, "--accept").error(2))
        .contains("would overwrite");
    assertThat(Run.onSample("--accept").error(2)).contains("needs --accepted");
    assertThat(Run.of("--accepted", accepted, "--accept").error(2)).contains("needs a dump");
    assertThat(file).hasContent("plugins { java }\n");
  }

  @Test
  void acceptSeesTheRunsDefinitions() {
    Run.onSample("-e", "define destroyed on Order = closed", "--accepted", accepted, "--accept")
        .output();

    assertThat(file).content().contains("com.example.shop.Order: ");
  }

  @Test
  void reportsRespectWhatIsAccepted() throws IOException {
    write(HEADER + "com.example.shop.ProductActivity: static Analytics.lastScreen\n");
    Path junit = folder.resolve("junit.xml");
    Path report = folder.resolve("report.html");

    Run.onSample(
            "--accepted",
            accepted,
            "-e",
            GATE,
            "--junit",
            junit.toString(),
            "--report",
            report.toString())
        .error(1);

    assertThat(junit)
        .content()
        .contains("signature: com.example.shop.ReviewActivity: thread")
        .doesNotContain("ProductActivity");
    assertThat(report)
        .content()
        .contains("3 leaks", "1 accepted leak")
        .containsOnlyOnce(">Accepted<");
  }

  private void write(String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  /** The sample, with another name of the same length for one of its leaking fields. */
  private String leaking(String field) throws IOException {
    String dump = Files.readString(Path.of(Run.SAMPLE), ISO_8859_1).replace("lastScreen", field);
    return Files.writeString(folder.resolve(field + ".hprof"), dump, ISO_8859_1).toString();
  }
}
