package dev.heapql.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.analysis.Answers;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.RootTag;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnloadedClassTest {
  @TempDir Path folder;

  private final DumpBuilder dump = DumpBuilder.art();

  @Test
  void aCopyThatIsNoLongerARootHasNoStatics() {
    dump.defineClass("demo.Twice")
        .setStatic("N", 1)
        .setStatic("HELD", dump.defineClass("Stale").newInstance())
        .unrooted();
    dump.defineClass("demo.Twice").setStatic("N", 2);

    assertThat(Answers.of(dump, folder, "select Twice.N")).containsExactly("2");
    assertThat(Answers.of(dump, folder, "count(classes(Twice))")).containsExactly("1");
  }

  @Test
  void norHasOneWhoseLoaderIsGarbage() {
    dump.defineClass("demo.Twice").setStatic("N", 1).loadedBy(dump.loader("old")).unrooted();
    dump.defineClass("demo.Twice")
        .setStatic("N", 2)
        .loadedBy(dump.root(RootTag.JNI_GLOBAL, dump.loader("new")))
        .unrooted();

    assertThat(Answers.of(dump, folder, "select Twice.N")).containsExactly("2");
  }
}
