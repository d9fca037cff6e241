package dev.heapql.android;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.HeapQlException;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.RootTag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class MappingTest {
  private static final String MAPPING =
      """
      # compiler: R8
      # {"id":"com.android.tools.r8.mapping","version":"2.2"}
      shop.Café -> a:
      # {"id":"sourceFile","fileName":"Café.kt"}
          shop.Cup[] cups -> a
            # {"id":"com.android.tools.r8.residualsignature","signature":"[La/b;"}
          int shop.Merged.count -> b
          shop.Café INSTANCE -> c
          1:3:void open():10:12 -> a
          4:6:void shop.Cup.fill(int):7:7 -> a
          4:6:void open():13 -> a
          void close() -> b

      shop.Cup -> a.b:
          android.app.Activity owner -> a
      """;

  @TempDir Path folder;
  private Path dumpFile;

  @BeforeEach
  void writeDump() {
    App app = new App();
    DumpClass cafe = app.dump.defineClass("a", "a", "int b");
    DumpClass cup = app.dump.defineClass("a.b", "a");
    cafe.setStatic("c", cafe.newInstance(cup.newArray(cup.newInstance(app.deadScreen())), 5));
    app.dump
        .thread("main")
        .frame(cafe, "a", "SourceFile", 2)
        .frame(cafe, "a", "SourceFile", 5)
        .frame(cafe, "b", "SourceFile", 40);
    dumpFile = app.dump.writeTo(folder.resolve("app.hprof"));
  }

  static List<String> waysToSave() {
    return List.of(
        MAPPING,
        MAPPING.replace("\n", "\r\n"),
        "\uFEFF" + MAPPING,
        "\uFEFF" + MAPPING.substring(MAPPING.indexOf("shop")),
        MAPPING.replace("\n", " \n\n"));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("waysToSave")
  void classesFieldsArraysAndFramesGetTheirNamesBack(String text) throws IOException {
    try (Heap heap = open(text)) {
      assertThat(
              Heaps.lines(heap, "select c.cups.class, c.cups[0].class, c.count from `shop.Café` c"))
          .containsExactly("shop.Cup[] | shop.Cup | 5");
      assertThat(Heaps.lines(heap, "select f.method, f.file, f.line from threads() t, frames(t) f"))
          .containsExactly(
              "shop.Café.open | Café.kt | 11",
              "shop.Cup.fill | Cup.java | 7",
              "shop.Café.close | Café.kt | 40");
      assertThat(Heaps.onlyTrace(heap).toString())
          .contains("static Café.INSTANCE", "Café.cups[0]", "owner instance of app.Screen");
    }
  }

  @Test
  void sharksGraphHasTheNamesToo() throws IOException {
    try (Heap heap = open(MAPPING)) {
      long address = heap.query("instances(shop.Cup)").toList().get(0).getLong("address");
      shark.HeapObject.HeapInstance cup = heap.sharkGraph().findObjectById(address).getAsInstance();
      assertThat(cup.get("shop.Cup", "owner").getValueAsInstance().getInstanceClassName())
          .isEqualTo("app.Screen");
    }
  }

  @Test
  void theCacheKeepsApartWhatDependsOnNames() throws IOException {
    // Only by its name is this class known to hold weakly.
    DumpBuilder dump = DumpBuilder.hotSpot();
    DumpClass weak = dump.classNamed("java.lang.ref.Reference").subclass("w");
    dump.root(RootTag.JNI_GLOBAL, weak.newInstance(dump.defineClass("Held").newInstance()));
    dumpFile = dump.writeTo(folder.resolve("weak.hprof"));
    for (int round = 0; round < 2; round++) {
      try (Heap plain = Heaps.open(dumpFile, folder);
          Heap mapped = open("java.lang.ref.WeakReference -> w:\n");
          Heap other = open("java.lang.ref.SoftReference -> w:\n")) {
        assertThat(
                Stream.of(plain, mapped, other)
                    .flatMap(heap -> Heaps.lines(heap, "select reachability from Held").stream()))
            .containsExactly("STRONG", "WEAK", "SOFT");
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "# only a comment | it names no class",
        "<project> | line 1 is neither",
        "shop.Cup -> a.b:\\n  int cut sho | line 2 is neither",
        "  int count -> b | line 1 is neither",
        "other.App -> z.z: | none of its classes is in the dump",
        "A -> a:\\n int x -> z\\nB -> a.b:\\n int x -> z\\nC -> app.Screen:\\n int x -> z | 3 of 3 classes checked lack fields"
      },
      quoteCharacter = '"')
  void aWrongFileIsRefused(String text, String cause) {
    assertThatThrownBy(() -> open(text.replace("\\n", "\n")).query("histogram()").toList())
        .isInstanceOfSatisfying(
            HeapQlException.class,
            e -> assertThat(e.kind()).isEqualTo(HeapQlException.Kind.UNREADABLE_INPUT))
        .hasMessageContainingAll("my mapping.txt", cause);
  }

  private Heap open(String mapping) throws IOException {
    Path file = Files.writeString(folder.resolve("my mapping.txt"), mapping);
    return Heaps.open(dumpFile, folder, HeapOptions.defaults().withMapping(file));
  }
}
