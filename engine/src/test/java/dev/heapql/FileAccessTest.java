package dev.heapql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.heapql.testing.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries may read what is under {@code open}, and nothing under {@code shut}. */
class FileAccessTest {
  private static final Path EXAMPLES = Corpus.projectRoot().resolve("examples");

  @TempDir static Path folder;
  private static Heap heap;

  @BeforeAll
  static void open() throws IOException {
    for (String name : List.of("open/gc.log", "open/set/gc.log", "shut/gc.log")) {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.copy(EXAMPLES.resolve("logcat.txt"), folder.resolve(name));
    }
    link("open/link.log", "shut/gc.log");
    link("open/broken.log", "shut/absent.log");
    link("open/door", "shut");
    link("open/set/gc.log.1", "shut/gc.log");
    link("shut/back.log", "open/gc.log");

    Path open = folder.resolve("open").toRealPath();
    Path sample = EXAMPLES.resolve("sample.hprof");
    heap =
        Heap.open(
            sample,
            HeapOptions.defaults()
                .withFileAccess(path -> path.startsWith(open))
                .withBaseline(sample)
                .withExtensions(List.<Extension>of(FileAccessTest::registerReaders)));
  }

  @AfterAll
  static void close() {
    heap.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"open/gc.log", "open/./gc.log", "shut/back.log"})
  void aFileWhoseRealPathIsAllowedIsRead(String name) {
    assertThat(run(heap, "gclog($file)", name)).isNotEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "shut",
        "shut/gc.log",
        "shut/absent.log",
        "shut/gc.log/below",
        "open/../shut/gc.log",
        "shut/../open/gc.log",
        "absent/../open/gc.log",
        "open/absent/../../shut/gc.log",
        "open/link.log",
        "open/broken.log",
        "open/door/gc.log",
        "open/door/absent.log"
      })
  void aRefusalDoesNotTellWhetherTheFileExists(String name) {
    HeapQlException error = failure(heap, "gclog($file)", name);

    assertThat(error.code()).isEqualTo(ErrorCode.FILE_NOT_ALLOWED);
    assertThat(error.render()).isEqualTo("queries may not read " + folder.resolve(name));
  }

  @ParameterizedTest
  @ValueSource(strings = {"open/set", "open/set/gc.log"})
  void eachFileOfAFolderOrRotatedSetMustBeAllowed(String name) {
    assertThat(failure(heap, "gclog($file)", name))
        .hasMessage("queries may not read every file of " + folder.resolve(name));
  }

  @Test
  void anAllowedFileMayBeMissing() {
    assertThat(failure(heap, "gclog($file)", "open/absent.log"))
        .hasMessageEndingWith("no such file");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gcsummary($file)",
        "gclog(concat($file, ''))",
        "baseline(gclog($file))",
        "define log() = gclog($file); log()",
        "select name_of($file)",
        "select name_of(case when closed then $file end) from Order",
        "select names_of($file) from Order",
        "named($file)",
        "baseline(named($file))"
      })
  void everyWayToNameAFileIsCovered(String query) {
    for (Heap seen : List.of(heap, heap.withoutSecrets())) {
      assertThat(run(seen, query, "open/gc.log")).isNotEmpty();
      assertThat(failure(seen, query, "shut/gc.log").code()).isEqualTo(ErrorCode.FILE_NOT_ALLOWED);
    }
  }

  @Test
  void aHeapWithoutADumpIsCovered() {
    try (Heap none = Heap.none(HeapOptions.defaults().withFileAccess(path -> false))) {
      assertThat(failure(none, "gclog($file)", "open/gc.log").code())
          .isEqualTo(ErrorCode.FILE_NOT_ALLOWED);
    }
  }

  private static void registerReaders(Extension.Registrar registrar) {
    registrar.function(takingFile("name_of"), Column.Type.TEXT, row -> row.get("file"));
    registrar.aggregate(takingFile("names_of"), Column.Type.NUMBER, Collectors.counting());
    registrar.source(
        takingFile("named"),
        List.of(new Column("name", Column.Type.TEXT)),
        (session, row) -> Stream.of(List.of(row.get("file"))));
  }

  private static Signature takingFile(String name) {
    return Signature.of(name, "Takes a file.").withParameter("file", Column.Type.TEXT);
  }

  private static void link(String name, String target) throws IOException {
    Files.createSymbolicLink(folder.resolve(name), folder.resolve(target));
  }

  private static List<Row> run(Heap on, String query, String name) {
    return on.newSession().prepare(query).with("file", folder.resolve(name)).run().toList();
  }

  private static HeapQlException failure(Heap on, String query, String name) {
    return catchThrowableOfType(HeapQlException.class, () -> run(on, query, name));
  }
}
