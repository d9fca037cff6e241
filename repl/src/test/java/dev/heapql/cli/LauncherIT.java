package dev.heapql.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(OS.WINDOWS)
@Tag("slow")
class LauncherIT {
  private static final String MAIN_JOB_AND_SCRIPT =
      """
      echo 'print(6 * 7)' > answer.js
      heapql examples/sample.hprof -f answer.js \\
        -e 'paths from roots(JNI_GLOBAL) to instances(Activity where destroyed) limit 1'
      """;

  private static Installation installation;

  @BeforeAll
  static void install() throws IOException {
    installation = Installation.shared();
  }

  @Test
  void runsAQueryAndAScriptWithoutWarningsThoughJavaHasNoHome() throws IOException {
    String homeless = "export JAVA_OPTS=-Duser.home=/dev/null HEAPQL_CACHE_DIR=../index\n";

    assertRunsCleanly(installation.sh(homeless + MAIN_JOB_AND_SCRIPT));
  }

  @Test
  void doesSoOnTheNewestJdkToo() throws IOException {
    assertRunsCleanly(
        installation.sh("export JAVA_HOME='" + newestJdk() + "'\n" + MAIN_JOB_AND_SCRIPT));
  }

  private static Path newestJdk() throws IOException {
    Path current = Path.of(System.getProperty("java.home"));
    Optional<Path> newest;
    try (Stream<Path> siblings = Files.list(current.getParent())) {
      newest =
          siblings
              .filter(home -> Files.exists(home.resolve("lib/server/classes_coh.jsa")))
              .findFirst();
    }
    assumeTrue(newest.isPresent(), "no JDK 24 or later lies beside this one");

    return newest.get();
  }

  /**
   * The real JDK stands behind a later one, which refuses the option and has no Unsafe to offer.
   */
  @Test
  void startsOnAJdkThatHasDroppedTheOptionForUnsafe() throws IOException {

    String later =
        """
        mkdir -p ../later/bin
        echo 'JAVA_VERSION="99"' > ../later/release
        cat > ../later/bin/java <<'END'
        #!/bin/sh
        case "$*" in *--sun-misc-unsafe*) echo "Unrecognized option" >&2; exit 1 ;; esac
        exec '%s/bin/java' --sun-misc-unsafe-memory-access=deny "$@"
        END
        chmod +x ../later/bin/java
        export JAVA_HOME=$PWD/../later
        heapql examples/sample.hprof --format csv -e 'select count(*) n from (dominators() limit 3)'
        """;

    Run run = installation.sh(later.formatted(newestJdk()));

    assertThat(run.output()).isEqualTo("n\n3\n");
  }

  private static void assertRunsCleanly(Run run) {
    assertThat(run.output()).startsWith("42\n").contains("╰→ com.example.shop.ScannerActivity");
    assertThat(run.err().lines()).allMatch(line -> line.startsWith("note: "));
  }

  @Test
  void mapsItsClassesFromTheArchiveAndLoadsNoShellOrJavaScript() throws IOException {
    String loaded =
        installation
            .sh("JAVA_OPTS=-Xlog:class+load heapql examples/sample.hprof -e 'histogram() limit 3'")
            .output();

    assertThat(loaded.lines().filter(line -> line.contains(" dev.heapql.cli.Main ")))
        .singleElement()
        .asString()
        .contains("shared objects file");
    assertThat(loaded.lines())
        .noneMatch(line -> line.contains(" org.jline.") || line.contains(" org.graalvm."));
  }

  /** The first call of a record's generated equals or hashCode costs about 25 ms. */
  @ParameterizedTest
  @ValueSource(strings = {"dominators() limit 3", "paths to instances(Activity)", "leaks()"})
  void linksNoGeneratedRecordMethodInAUsualRun(String query) throws IOException {
    String command = "JAVA_OPTS=-Xlog:class+load heapql examples/sample.hprof -e '%s'";

    assertThat(installation.sh(command.formatted(query)).output())
        .contains(" dev.heapql.cli.Main ")
        .doesNotContain(" java.lang.runtime.ObjectMethods ");
  }

  @Test
  void readsAndWritesUtf8InThePosixLocaleThroughALink() throws IOException {
    Run run =
        installation.sh(
            """
            ln -s heapql/bin/heapql ../link
            cp examples/sample.hprof ../設定.hprof
            cd ..
            LC_ALL=POSIX ./link 設定.hprof --format csv -e 'select "café 設定" s'
            """);

    assertThat(run.output()).isEqualTo("s\ncafé 設定\n");
  }

  @Test
  void letsJavaOptsChooseTheCollectorAndTheHeap() throws IOException {
    Run run =
        installation.sh(
            "JAVA_OPTS='-XX:+UseSerialGC -Xmx64m -XX:+PrintCommandLineFlags' heapql --version");

    assertThat(run.output())
        .contains("-XX:+UseSerialGC", "-XX:MaxHeapSize=67108864")
        .doesNotContain("Parallel");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          _JAVA_OPTIONS     | -XX:+UseG1GC                   | -XX:+UseG1GC
          JAVA_TOOL_OPTIONS | "-XX:+UseSerialGC"             | -XX:+UseSerialGC
          JDK_JAVA_OPTIONS  | @../collector                  | -XX:+UseSerialGC
          JAVA_OPTS         | -XX:VMOptionsFile=../collector | -XX:+UseSerialGC
          JAVA_TOOL_OPTIONS | -XX:MaxRAMPercentage=75        | -XX:MaxRAMPercentage=75
          JAVA_TOOL_OPTIONS | -XX:+UseGCOverheadLimit        | -XX:+UseParallelGC
          """)
  void yieldsToJvmOptionsFromAnyVariable(String variable, String given, String inEffect)
      throws IOException {
    Run run =
        installation.sh(
            """
            echo -XX:+UseSerialGC > ../collector
            %s='-XX:+PrintCommandLineFlags %s' heapql --version
            """
                .formatted(variable, given));

    assertThat(run.output()).contains(inEffect, "heapql " + Usage.version());
  }

  @Test
  void endsQuietlyWhenARealPipeCloses() throws IOException {
    Run run =
        installation.sh(
            """
            set -o pipefail
            heapql examples/sample.hprof --format csv -e 'select 1 n from objects() a, objects() b, objects() c' | head -n 1
            """);

    assertThat(run).isEqualTo(new Run(0, "n\n", ""));
  }

  @Test
  void worksWithoutJavaScriptOrAnywhereToWriteInAFolderWithSpaces() throws IOException {
    Path folder = Files.createTempDirectory(installation.home.getParent(), "with spaces");
    Installation lean = Installation.copyTo(folder, file -> !file.startsWith("lib/js"));

    // Files stand where the folders would go, which stops even root.
    Run run = lean.sh("touch var ../.cache a.js; heapql --format csv -e 'select 1 n' -f a.js");

    assertThat(run.out()).isEqualTo("n\n1\n");
    assertThat(run.error(2)).startsWith("error: JavaScript is not installed").contains("lib/js");
  }

  @Test
  void teachesBashToComplete() throws IOException {
    Run run =
        installation.sh(
            """
            eval "$(heapql completion bash)"
            COMP_WORDS=(heapql --format js) COMP_CWORD=2
            _heapql
            echo "${COMPREPLY[@]}"
            """);

    assertThat(run.output()).isEqualTo("json jsonl\n");
  }

  /**
   * In a console block, a line that starts with "$ " is run, and the lines after it must appear.
   */
  @Test
  void printsWhatTheManualShows() throws IOException {
    List<String> blocks = new ArrayList<>(Manual.blocks("batch.md", "console"));
    for (String page :
        List.of(
            "android.md",
            "fleet.md",
            "leak-gate.md",
            "javascript.md",
            "gc-logs.md",
            "rules.md",
            "report.md")) {
      blocks.addAll(Manual.blocks(page, "console"));
    }

    assertThat(blocks).isNotEmpty();
    for (String block : blocks) {
      StringBuilder script = new StringBuilder("set +e; exec 2>&1\n");
      List<String> expected = new ArrayList<>();
      for (String line : block.lines().toList()) {
        if (line.startsWith("$ ") || line.startsWith("> ")) {
          script.append(line.substring(2)).append('\n');
        } else {
          expected.add(line);
        }
      }
      assertThat(installation.sh(script.toString()).out().lines())
          .as(block)
          .containsSubsequence(expected);
    }
  }
}
