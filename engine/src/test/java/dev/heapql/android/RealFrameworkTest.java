package dev.heapql.android;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.Result;
import dev.heapql.testing.Corpus;
import dev.heapql.testing.LesserDumps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Activities that were leaked through Android 14's own framework, each in the way that its name
 * says.
 */
@Tag("corpus")
class RealFrameworkTest {
  @TempDir static Path folder;
  private static Path dump;

  @BeforeAll
  static void leak() throws IOException, InterruptedException {
    dump = folder.resolve("leaks.hprof");
    Path log = folder.resolve("make.log");
    Process make =
        new ProcessBuilder("bash", Corpus.file("../android-leaks/make").toString(), dump.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    int exitCode = make.waitFor();
    assertThat(exitCode).as(Files.readString(log)).isZero();
  }

  @Test
  void eachKindOfRootIsBlamedForItsOwnLeaks() {
    try (Heap heap = Heaps.open(dump, folder)) {
      assertThat(leakedBy(heap, "JNI_GLOBAL")).containsExactly("Leaks$JniActivity");
      assertThat(leakedBy(heap, "THREAD_OBJECT")).containsExactly("Leaks$ThreadActivity");
      assertThat(leakedBy(heap, "STICKY_CLASS"))
          .containsExactlyInAnyOrder(
              "Leaks$StaticActivity", "Leaks$ViewActivity", "Leaks$TwiceHeldActivity");
    }
  }

  @Test
  void aStrippedCopyHasTheSameLeaksAndNoDoubt() {
    String leaks = "select target.class, pattern, suspect from leaks()";
    try (Heap whole = Heaps.open(dump, folder);
        Heap stripped =
            Heaps.open(LesserDumps.stripped(dump, folder.resolve("stripped.hprof")), folder)) {
      assertThat(Heaps.lines(stripped, leaks)).hasSize(6).isEqualTo(Heaps.lines(whole, leaks));
      assertThat(stripped.query("assert empty(leaks() where pattern = LISTENER)").kind())
          .isEqualTo(Result.Kind.ASSERTION_PASSED);
    }
  }

  private static List<String> leakedBy(Heap heap, String kind) {
    return Heaps.lines(
        heap,
        "select target.simple_name from paths from roots(%s) to instances(Activity where destroyed)"
            .formatted(kind));
  }
}
