package dev.heapql.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Runs the query files and scripts of {@code examples/} on the sample. */
class ExamplesTest {
  @Test
  void everyExampleIsTestedHere() throws IOException {
    String tests = Files.readString(Path.of("src/test/java/dev/heapql/cli/ExamplesTest.java"));
    try (Stream<Path> queries = Files.list(Path.of("../examples/queries"));
        Stream<Path> scripts = Files.list(Path.of("../examples/scripts"))) {
      assertThat(Stream.concat(queries, scripts))
          .allMatch(file -> tests.contains("/" + file.getFileName()));
    }
  }

  @Test
  void overview() {
    assertThat(run("queries/overview.heapql").output())
        .contains(
            "\nvm,ART",
            "\nbyte[],",
            "\nAnalytics.lastScreen,",
            "\nSOFT,com.example.shop.SearchActivity,1,");
  }

  @Test
  void whyAlive() {
    assertThat(run("queries/why-alive.heapql", "--param", "class=Order").output())
        .contains(
            "OrderRepository.history[]", "OrderRepository.byId[]", "\ncom.example.shop.Order,48,");
  }

  @Test
  void threads() {
    assertThat(run("queries/threads.heapql").output())
        .contains("\nBinder:#_#,1,", "\nreview-upload,<unknown>,byte[],", "\nandroid.os.Looper,1,");
  }

  @Test
  void androidCi() {
    String file = "queries/android-ci.heapql";
    String accepted = "../examples/accepted-leaks.txt";

    assertThat(run(file, "--accepted", accepted, "--param", "budget=64MB").code()).isZero();
    assertThat(run(file, "--accepted", accepted, "--param", "budget=64KB").error(1))
        .contains("over budget")
        .doesNotContain("failed: a new leak");
  }

  @Test
  void fixes() {
    assertThat(run("scripts/fixes.js").output().lines())
        .hasSize(5)
        .anyMatch(
            line ->
                line.startsWith(
                    "com.example.shop.ProductActivity,com.example.shop.Analytics.lastScreen,"));
  }

  @Test
  void personalData() {
    Run run = run("scripts/personal-data.js");

    assertThat(run.code()).isEqualTo(1);
    assertThat(run.out().lines()).containsExactly("kind,holder,n", "e-mail,Customer.email,8");
  }

  private static Run run(String example, String... more) {
    Stream<String> arguments = Stream.of("--format", "csv", "-f", "../examples/" + example);
    return Run.onSample(Stream.concat(arguments, Stream.of(more)).toArray(String[]::new));
  }
}
