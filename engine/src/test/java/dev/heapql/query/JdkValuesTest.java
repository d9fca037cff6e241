package dev.heapql.query;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.testing.Jdks;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the JDK's value types to what each JDK itself says of them, in {@code Samples.java}. */
class JdkValuesTest {
  private static final Path SOURCE =
      Path.of("src/test/resources/dev/heapql/query/values/Samples.java");
  private static final String SAMPLES = "instances(Samples$Sample)";

  @TempDir static Path folder;

  @BeforeAll
  static void compile() {
    String[] arguments = {
      "--release", "8", "-Xlint:none", "-d", folder.toString(), SOURCE.toString()
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 17, 25})
  void valuesReadCompareAndSortAsInTheirJdk(int java) {
    Path dump = folder.resolve(java + ".hprof");
    Jdks.require(java)
        .run(List.of("-Duser.timezone=America/New_York"), folder, "Samples", dump.toString());
    try (Heap heap = Heap.open(dump)) {
      assertThat(heap.query(SAMPLES).toList()).hasSizeGreaterThan(200);
      assertNone(heap, "select expected, it.text from %s where it.text != expected");
      assertNone(
          heap,
          "select family, expected from %s qualify count(*) over (partition by family, it) != equal");
      assertNone(
          heap,
          """
          select family, expected from %s where less >= 0
          qualify rank() over (partition by family order by it) - 1 != less""");
      assertNone(
          heap,
          """
          select a.expected from %1$s a join %1$s b on a.family = b.family and a.it = b.it
          group by a having count(*) != a.equal""");
      assertNone(
          heap,
          """
          select a.expected from %1$s a join %1$s b on a.family = b.family where a.less >= 0
          group by a having count(case when b.it < a.it then 1 end) != a.less""");
      eachEqualsItsOwnText(heap);
    }
  }

  private static void eachEqualsItsOwnText(Heap heap) {
    String withValues =
        "select s, expected, equal, family from %s s where not family like '.*(other|optional)'";
    for (Row sample : heap.query(withValues.formatted(SAMPLES))) {
      Result equal =
          heap.prepare(SAMPLES + " where family = $family and it = $text")
              .with("family", sample.getString("family"))
              .with("text", sample.getString("expected"))
              .run();
      assertThat(equal.toList()).as("%s", sample).hasSize((int) sample.getLong("equal"));
      assertThat(equal.doubts()).as("%s", sample).isEmpty();
      assertThat(String.valueOf(requireNonNull(sample.getObject("s")).get("it")))
          .isEqualTo(sample.getString("expected"));
    }
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static void assertNone(Heap heap, String query) {
    Result result = heap.query(query.formatted(SAMPLES));
    assertThat(Transcript.rows(result)).as(query).isEmpty();
    assertThat(result.doubts()).as(query).isEmpty();
  }
}
