package dev.heapql.frameworks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.Result;
import dev.heapql.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds {@code leaks()} to the verdicts that the cases of {@link AndroidApp} state. */
class AndroidLeaksTest {
  private static final String FRAMEWORK = "com.example.app.framework.";
  private static final String LIBRARIES = "com.example.app.libraries.";

  @TempDir static Path folder;
  private static final List<Verdict> verdicts = new ArrayList<>();
  private static final List<Found> found = new ArrayList<>();
  private static final List<Path> dumps = new ArrayList<>();
  private static Heap framework;
  private static Heap libraries;

  /** A line of the app's list: a case, and the values of its annotation if it leaks. */
  record Verdict(String name, List<String> values) {
    boolean leaks() {
      return !values.isEmpty();
    }

    /** Whether a text has the name of this case's class, or of one that is nested in it. */
    boolean isNamedIn(String text) {
      return Pattern.compile(Pattern.quote(name) + "\\b").matcher(text).find();
    }

    boolean isAmong(List<String> suspects) {
      Pattern right = Pattern.compile("(" + values.get(0) + ")$");
      return suspects.stream().anyMatch(suspect -> right.matcher(suspect).find());
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /** A row of {@code leaks()}. Its owner is the leaked class, or the Activity of a view. */
  record Found(
      String owner, List<String> suspects, String pattern, String advice, String alsoHeld) {}

  @BeforeAll
  static void playTheCases() throws IOException {
    AndroidApp app = new AndroidApp(folder);
    framework =
        read(
            app.play(
                "framework",
                FRAMEWORK + "Fields",
                FRAMEWORK + "Mechanisms",
                FRAMEWORK + "Harmless"));
    libraries =
        read(
            app.play(
                "libraries",
                LIBRARIES + "JavaLibraries",
                LIBRARIES + "KotlinLibraries",
                LIBRARIES + "Jetpack",
                LIBRARIES + "Mixed",
                LIBRARIES + "Containers"));
  }

  @AfterAll
  static void closeTheDumps() {
    framework.close();
    libraries.close();
  }

  static Stream<Verdict> leaks() {
    return verdicts.stream().filter(Verdict::leaks);
  }

  static Stream<Verdict> others() {
    return verdicts.stream().filter(verdict -> !verdict.leaks());
  }

  @ParameterizedTest
  @MethodSource("leaks")
  void aLeakHasItsSuspectAndAdvice(Verdict right) {
    List<Found> rows = found.stream().filter(row -> right.isNamedIn(row.owner())).toList();

    assertThat(rows).hasSize(1);
    Found row = rows.get(0);
    assertThat(right.isAmong(row.suspects())).as("%s blames %s", row, right.values()).isTrue();
    assertThat(row.pattern()).isEqualTo(right.values().get(1));
    assertThat(row.advice()).contains(right.values().get(2));
    assertThat(row.alsoHeld()).as("also_held").isEqualTo(right.values().get(3));
  }

  @Test
  void nothingElseIsALeak() {
    assertThat(others()).hasSizeGreaterThanOrEqualTo(15);
    assertThat(found)
        .hasSizeGreaterThanOrEqualTo(35)
        .allMatch(row -> leaks().anyMatch(right -> right.isNamedIn(row.owner())));
  }

  /** These are the figures in docs/android.md. */
  @Test
  void sharksScore() throws IOException {
    List<SharkVerdicts.Report> reports = new ArrayList<>();
    for (Path dump : dumps) {
      reports.addAll(SharkVerdicts.of(dump));
    }
    List<Verdict> seen = leaks().filter(right -> !about(right, reports).isEmpty()).toList();
    long blamed =
        seen.stream()
            .filter(
                right ->
                    about(right, reports).stream()
                        .anyMatch(report -> right.isAmong(report.suspects())))
            .count();
    long wronged = others().filter(right -> !about(right, reports).isEmpty()).count();

    System.out.printf(
        "Of %d leaks, Shark finds %d, and blames the right reference for %d. It reports %d of %d others.%n",
        leaks().count(), seen.size(), blamed, wronged, others().count());
    // Far fewer would mean that this test no longer reads its reports.
    assertThat(blamed).isGreaterThan(leaks().count() / 2);
  }

  @Test
  void aRedactedCopyHasTheSameLeaks() {
    for (Heap heap : List.of(framework, libraries)) {
      RedactedCopies.assertSameAnswers(
          heap, "leaks()", "select signature from leaks()", "findings()");
    }
  }

  @Test
  void aCoroutineIsNamedWithItsJob() {
    Result leak = libraries.query("leaks() where target instanceof KotlinLibraries$InGlobalScope");

    assertThat(leak.iterator().next().getPath("steps").toString())
        .contains("Suspended in KotlinLibraries.InGlobalScope.poll, in the Job StandaloneCoroutine")
        .contains("as in GlobalScope");
  }

  @Test
  void aStateHasItsLatestValue() {
    assertThat(
            Answers.certain(
                libraries,
                """
                select KotlinLibraries.account.value, KotlinLibraries.publicAccount.value,
                  KotlinLibraries.nobody.value, KotlinLibraries.query.value, KotlinLibraries.clicks.value
                """))
        .containsExactly("Ada | Ada | null | abbb | 3");
  }

  @Test
  void aContainerHasWhatItsOwnIterationGives() {
    assertThat(
            Answers.certain(
                libraries,
                """
                select (select join(list(concat(e.key, "=", e.value)), " ") from entries(s.container) e) = s.expected
                from elements(com.example.app.libraries.Containers.maps) s
                union all
                select (select join(list(concat(e, "")), " ") from elements(s.container) e) = s.expected
                from elements(com.example.app.libraries.Containers.others) s
                """))
        .hasSize(13)
        .containsOnly("true");
  }

  private static List<SharkVerdicts.Report> about(Verdict right, List<SharkVerdicts.Report> all) {
    return all.stream().filter(report -> right.isNamedIn(report.leaking())).toList();
  }

  private static Heap read(Path dump) throws IOException {
    dumps.add(dump);
    for (String line : Files.readAllLines(dump.resolveSibling("verdicts.tsv"))) {
      List<String> cells = List.of(line.split("\t", -1));
      verdicts.add(new Verdict(cells.get(0), cells.subList(1, cells.size())));
    }
    Heap heap = Heap.open(dump, HeapOptions.defaults().withCacheDirectory(folder.resolve("cache")));
    Result result =
        heap.query(
            "select coalesce(target.host_activity, target).class.name, suspect, pattern, advice, also_held, steps from leaks()");
    for (Row row : result) {
      String suspects = String.valueOf(row.get(1)).replaceAll("(\\.keySet\\(\\))?\\[…]", "");
      found.add(
          new Found(
              String.valueOf(row.get(0)),
              List.of(suspects.split(" → ", -1)),
              String.valueOf(row.get(2)),
              String.valueOf(row.get(3)),
              String.valueOf(row.get(4))));
    }
    assertThat(result.doubts()).isEmpty();
    assertThat(result.notes().toString()).doesNotContain("inspector");
    return heap;
  }
}
