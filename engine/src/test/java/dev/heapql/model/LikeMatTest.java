package dev.heapql.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.graph.dominators.Dominators;
import dev.heapql.model.classes.Names;
import dev.heapql.model.collections.CustomLayouts;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.testing.Corpus;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Against tables that Eclipse MAT 1.17 made of the dumps in its own tests. */
@Tag("corpus")
class LikeMatTest {
  @ParameterizedTest
  @CsvSource({
    "openjdk_jdk11_04_x64.hprof.gz, 0, openjdk_jdk11_04_x64",
    "oracle_jdk7_21_hprofagent.hprof, 1, oracle_jdk7_21_hprofagent.1",
    "oracle_jdk7_21_hprofagent.hprof, 2, oracle_jdk7_21_hprofagent.2",
    "oracle_jdk8_05_x64.hprof, 0, oracle_jdk8_05_x64",
    "sun_jdk6_30_x64_nocompressedOops.hprof, 0, sun_jdk6_30_x64_nocompressedOops"
  })
  void everyObjectHasMatsSizesAndDominator(String dump, int number, String table)
      throws IOException {
    Snapshot snapshot =
        Snapshots.open(
            Corpus.file("jvm/" + dump),
            new SnapshotOptions(
                true, number, 0, 0, 0, Names.AS_DUMPED, CustomLayouts.NONE, List.of()));
    List<String> differences = new ArrayList<>();
    int compared = 0;
    for (String[] row : rows(Corpus.file("jvm/" + table + ".mat.tsv.gz"))) {
      int id = snapshot.objects().idOf(Long.decode(row[0]));
      if (id == HeapObjects.NONE) {
        assertThat(row[1]).as("invented by MAT").matches("java.lang.ClassLoader|class \\w+\\[]");
        continue;
      }
      compared++;
      String expected = String.join(" ", row[2], row[3], row[4]);
      String actual = figures(snapshot, id);
      if (!actual.equals(expected)) {
        differences.add(row[0] + " " + row[1] + ": " + actual + ", not " + expected);
      }
    }

    assertThat(differences.stream().limit(10)).as("of %d", differences.size()).isEmpty();
    assertThat(snapshot.reachability().reachableCount()).isEqualTo(compared);
    assertThat(snapshot.damage()).isEmpty();
  }

  private static String figures(Snapshot snapshot, int id) {
    int dominator = snapshot.dominators().dominator(id);
    String address =
        dominator == Dominators.NONE
            ? "ROOT"
            : "0x" + Long.toHexString(snapshot.objects().address(dominator));
    return snapshot.sizes().shallow(id) + " " + snapshot.retained(id) + " " + address;
  }

  private static List<String[]> rows(Path table) throws IOException {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(table))) {
      String text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
      return text.lines().skip(1).map(line -> line.split("\t")).toList();
    }
  }
}
