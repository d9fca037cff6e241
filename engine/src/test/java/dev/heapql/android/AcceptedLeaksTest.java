package dev.heapql.android;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.AcceptedLeaks;
import dev.heapql.ErrorCode;
import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.HeapQlException;
import dev.heapql.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How the file of accepted leaks is read and written. */
class AcceptedLeaksTest {
  private static final Path SAMPLE = Path.of("../examples/sample.hprof");
  private static final Path VERSION_1 =
      Path.of("src/test/resources/dev/heapql/android/accepted-leaks-1.txt");
  private static final String HEADER = "heapql-accepted-leaks 1\n";
  private static final String PRODUCT =
      "com.example.shop.ProductActivity: static Analytics.lastScreen";

  @TempDir Path folder;
  private Path file;

  @BeforeEach
  void nameTheFile() {
    file = folder.resolve("accepted leaks.txt");
  }

  @Test
  void aFileOfVersion1StillAcceptsItsLeaks() {
    try (Heap heap = open(SAMPLE, VERSION_1)) {
      Result gate = heap.query("assert empty(leaks() where not accepted)");

      assertThat(gate.kind()).isEqualTo(Result.Kind.ASSERTION_PASSED);
      assertThat(gate.notes())
          .filteredOn(note -> note.contains("does not occur"))
          .containsExactly(
              VERSION_1
                  + ":12 accepts a leak that does not occur: com.example.shop.CartActivity: static Bus.listeners -> Uploads$* (2)",
              VERSION_1 + ":13 accepts a leak that does not occur: *: static Odd%0020name.field");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFFheapql-accepted-leaks 1\r\n\r\n" + PRODUCT + "\r\n",
        "\n# why\n heapql-accepted-leaks\t1 # the format\n\t" + PRODUCT + "#issue #7",
        HEADER + "com.example.shop.ProductActivity :  static\u00a0Analytics.lastScreen  ",
        HEADER + PRODUCT + "\n\uFEFF" + HEADER + PRODUCT
      })
  void aFileAsPeopleSaveItWorksLikeACleanOne(String text) throws IOException {
    try (Heap heap = open(SAMPLE, Files.writeString(file, text))) {
      assertThat(Heaps.lines(heap, "select signature from leaks() where accepted"))
          .containsExactly(PRODUCT);
      assertThat(Heaps.notes(heap, "leaks()")).noneMatch(note -> note.contains("does not occur"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<<<<<<< HEAD",
        "static Analytics.lastScreen",
        "app.Screen:",
        "app.Screen: A.b ->",
        PRODUCT + " until June",
        PRODUCT + " // old",
        PRODUCT + " (0)"
      })
  void aMalformedLineIsAnError(String line) throws IOException {
    Files.writeString(file, HEADER + "\n" + line);

    assertRefused(ErrorCode.NOT_ACCEPTED_LEAKS, file + ":3: ");
  }

  @Test
  void anotherKindOfFileIsNeitherReadNorWritten() throws IOException {
    for (String text : List.of(PRODUCT, "# Only a heading\n", "heapql-accepted-leaks one")) {
      Files.writeString(file, text);
      assertRefused(
          ErrorCode.NOT_ACCEPTED_LEAKS, "does not start with the line 'heapql-accepted-leaks 1'");
    }
    Files.writeString(file, HEADER, UTF_16);
    assertRefused(ErrorCode.NOT_ACCEPTED_LEAKS, "not UTF-8");
  }

  @Test
  void aNewerVersionIsRefused() throws IOException {
    Files.writeString(file, "heapql-accepted-leaks 2\nwhatever it has\n");

    assertRefused(ErrorCode.NEWER_FORMAT, "version 2, and this HeapQL reads up to version 1");
  }

  @Test
  void aMissingFileIsAnError() {
    assertThatThrownBy(() -> HeapOptions.defaults().withAcceptedLeaks(file))
        .hasMessageContaining("no such file");
  }

  @Test
  void anUpdateKeepsCommentsOrderAndLineEnds() throws IOException {
    String before =
        """
        \uFEFF# Ours
        heapql-accepted-leaks 1
        com.example.shop.ReviewActivity: thread -> *   # kept

        # Fixed since
        app.Old: static A.b # its reason
        # gone: %s # it is back
        """
            .formatted(PRODUCT);
    Files.writeString(file, before.replace("\n", "\r\n"));

    AcceptedLeaks.Changes changes = accept(SAMPLE);

    assertThat(changes.gone()).containsExactly("app.Old: static A.b");
    assertThat(changes.kept()).containsExactly("com.example.shop.ReviewActivity: thread -> *");
    assertThat(changes.added()).hasSize(3).contains(PRODUCT);
    String kept = before.replace("# gone: ", "").replace("app.Old", "# gone: app.Old");
    assertThat(Files.readString(file))
        .isEqualTo(
            (kept + changes.added().get(0) + "\n" + changes.added().get(2) + "\n")
                .replace("\n", "\r\n"));
    assertThat(accept(SAMPLE)).matches(again -> again.added().isEmpty() && again.gone().isEmpty());
  }

  @Test
  void aDamagedDumpChangesNothing() throws IOException {
    byte[] whole = Files.readAllBytes(SAMPLE);
    Path cut = Files.write(folder.resolve("cut.hprof"), Arrays.copyOf(whole, whole.length - 2000));
    Files.copy(VERSION_1, file);
    AcceptedLeaks update = AcceptedLeaks.update(file);

    try (Heap good = open(SAMPLE, file);
        Heap damaged = open(cut, file)) {
      update.add(good);
      assertThatThrownBy(() -> update.add(damaged))
          .isInstanceOfSatisfying(
              HeapQlException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.DAMAGED_DUMP));
    }

    assertThatThrownBy(update::write).isInstanceOf(HeapQlException.class);
    assertThat(file).hasSameBinaryContentAs(VERSION_1);
  }

  @Test
  void findingsAndTheViewWithoutSecretsRespectTheFile() throws IOException {
    try (Heap heap = open(SAMPLE, Files.writeString(file, HEADER + PRODUCT))) {
      assertThat(
              Heaps.lines(
                  heap,
                  "select holder from findings() where kind = 'LEAK' and severity != PROBLEM"))
          .containsExactly("static Analytics.lastScreen");
      String query = "select signature, accepted from leaks()";
      assertThat(Heaps.lines(heap.withoutSecrets(), query))
          .isEqualTo(Heaps.lines(heap, query))
          .endsWith(PRODUCT + " | true");
    }
  }

  private AcceptedLeaks.Changes accept(Path dump) {
    AcceptedLeaks update = AcceptedLeaks.update(file);
    try (Heap heap = open(dump, file)) {
      update.add(heap);
    }
    return update.write();
  }

  private Heap open(Path dump, Path accepted) {
    return Heaps.open(dump, folder, HeapOptions.defaults().withAcceptedLeaks(accepted));
  }

  private void assertRefused(ErrorCode code, String message) {
    for (Runnable use :
        List.<Runnable>of(
            () -> HeapOptions.defaults().withAcceptedLeaks(file),
            () -> AcceptedLeaks.update(file))) {
      assertThatThrownBy(use::run)
          .hasMessageContaining(message)
          .isInstanceOfSatisfying(HeapQlException.class, e -> assertThat(e.code()).isEqualTo(code));
    }
  }
}
