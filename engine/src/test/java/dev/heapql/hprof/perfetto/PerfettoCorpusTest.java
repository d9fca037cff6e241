package dev.heapql.hprof.perfetto;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.HeapOptions;
import dev.heapql.testing.Corpus;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The graphs of Perfetto's own tests. */
@Tag("corpus")
class PerfettoCorpusTest {
  @ParameterizedTest
  @ValueSource(strings = {"heap_graph", "heap_graph_legacy"})
  void bothEncodingsGiveTheObjectsAndTheirOriginalNames(String graph) {
    assertThat(rows(graph, 0, "select class.name, shallow, reachability from objects() limit 5"))
        .containsExactly(
            "FactoryProducerDelegateImplActor 64 STRONG",
            "Foo 32 STRONG",
            "Foo 128 UNREACHABLE",
            "DeobfuscatedA 1024 UNREACHABLE",
            "DeobfuscatedA[] 256 STRONG");
    assertThat(
            rows(graph, 0, "select address, retained from objects(where JAVA_FRAME in root_kinds)"))
        .containsExactly("1 96", "5 256");
    assertThat(
            rows(graph, 0, "select foo.address, setToNULL, deobfuscatedA.address from object(1)"))
        .containsExactly("2 null 2");
    assertThat(rows(graph, 0, "select deobfuscatedA.address from DeobfuscatedA"))
        .containsExactly("1");
  }

  @Test
  void aHeapLastsUntilAnotherIsNamed() {
    assertThat(rows("heap_graph", 0, "select heap, count(*) from objects() group by 1 order by 1"))
        .containsExactly("app 6", "zygote 1");
  }

  @Test
  void interleavedProcessesAreKeptApart() {
    assertThat(rows("heap_graph_interleaved", 1, "select count(objects())")).containsExactly("4");
    assertThat(rows("heap_graph_interleaved", 2, "select count(objects())")).containsExactly("1");
  }

  @Test
  void onlyACleanerThatHasNotRunGivesNativeBytes() {
    assertThat(
            rows("heap_graph_native_size", 0, "select class.name, native from objects() limit 2"))
        .containsExactly("android.graphics.Bitmap 123456", "android.os.BinderProxy 0");
  }

  @Test
  void classObjectsTellTheSuperclassesWhereTypesDoNot() {
    assertThat(rows("heap_graph_superclass", 0, "select class.super.name from MyChildClass"))
        .containsExactly("MySuperClass");
  }

  @Test
  void referencesWithoutFieldsStillRetain() {
    assertThat(rows("heap_graph_oome", 0, "select retained from object(1)"))
        .containsExactly("11200");
  }

  private static List<String> rows(String graph, int snapshot, String query) {
    HeapOptions options = HeapOptions.defaults().withUnreachable(true);
    return TraceFiles.ask(
            Corpus.file("perfetto/" + graph + ".pftrace"),
            snapshot == 0 ? options : options.withSnapshot(snapshot),
            query)
        .rows();
  }
}
