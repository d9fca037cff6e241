package dev.heapql.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EmbeddingTest {
  @Test
  void theTourRunsOnTheSample() {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();

    new Embedding(new PrintStream(printed, true, UTF_8)).tour(Path.of("sample.hprof"));

    assertThat(printed.toString(UTF_8))
        .contains(
            "static Analytics.lastScreen",
            "no path to 1 of 5 targets: 1 only softly reachable",
            "PAID: 9",
            "A-1004 retains",
            "{d=example.com}",
            "{class=byte[],",
            "{extended=example.com}",
            "{big=A-",
            "{images=",
            "UNKNOWN_FIELD 1:8:");
  }

  @Test
  void theManualQuotesTheTour() throws IOException {
    Path sources = Path.of("src/main/java/dev/heapql/examples");
    String tour =
        Files.readString(sources.resolve("Embedding.java"))
            + Files.readString(sources.resolve("ShopExtension.java"));
    Stream<String> quotes =
        Pattern.compile("(?ms)^```java\\R(.*?)^```$")
            .matcher(Files.readString(Path.of("../docs/library.md")))
            .results()
            .map(fence -> fence.group(1));

    assertThat(quotes)
        .isNotEmpty()
        .allSatisfy(quote -> assertThat(tour).containsIgnoringWhitespaces(quote));
  }
}
