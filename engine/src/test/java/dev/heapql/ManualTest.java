package dev.heapql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.testing.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs every query of the manual, and every built-in's example, on the sample dump. */
class ManualTest {
  private static final Path ROOT = Corpus.projectRoot();
  private static final Path SAMPLE = ROOT.resolve("examples/sample.hprof");
  private static final Pattern FENCE = Pattern.compile("(?ms)^```heapql\\R(.*?)^```$");

  @AutoClose
  private static final Heap HEAP = Heap.open(SAMPLE, HeapOptions.defaults().withBaseline(SAMPLE));

  static List<Named<Path>> pages() throws IOException {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(Stream.of(ROOT.resolve("README.md")), docs.sorted())
          .filter(page -> page.toString().endsWith(".md") && Files.exists(page))
          .map(page -> Named.of(page.getFileName().toString(), page))
          .toList();
    }
  }

  static Stream<Named<Builtin>> builtins() {
    return Builtin.all().stream().map(builtin -> Named.of(builtin.signature(), builtin));
  }

  /** A page is one session, so that an example may use what an earlier one named. */
  @ParameterizedTest
  @MethodSource("pages")
  void theQueriesOfAPageRun(Path page) throws IOException {
    Session session = HEAP.newSession();
    FENCE.matcher(Files.readString(page)).results().forEach(fence -> run(session, fence.group(1)));
  }

  @ParameterizedTest
  @MethodSource("builtins")
  void theExampleOfABuiltinRuns(Builtin builtin) {
    assertThat(builtin.example()).containsIgnoringCase(builtin.name());
    run(HEAP.newSession(), builtin.example());
  }

  @Test
  void theReferenceIsUpToDate() throws IOException {
    Path page = ROOT.resolve("docs/reference.md");
    if (Boolean.getBoolean("regenerate")) {
      Files.writeString(page, ReferencePage.text());
    }
    assertThat(Files.readString(page).lines())
        .withFailMessage(
            "docs/reference.md is stale. Regenerate it with:%n  %s", ReferencePage.COMMAND)
        .containsExactlyElementsOf(ReferencePage.text().lines().toList());
  }

  private static void run(Session session, String statements) {
    // The manual's paths start at the top of the checkout, and tests run one folder below it.
    String text = statements.replace("\"examples/", "\"../examples/");
    try {
      for (Query statement : session.prepare(text).statements()) {
        Result result = statement.run();
        assertThat(result.stream().map(Row::toString)).doesNotContainNull();
        assertThat(result.notes()).doesNotContain("");
      }
    } catch (HeapQlException e) {
      throw new AssertionError(e.render(), e);
    }
  }
}
