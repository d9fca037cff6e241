package dev.heapql.android;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.Heap;
import dev.heapql.testing.DumpInstance;
import java.net.URISyntaxException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Shark would follow these cycles for ever, and heeds no cancellation. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SharkCyclesTest {
  @TempDir Path folder;

  @Test
  void aClassThatIsItsOwnSuperclassCostsOnlyLabels() throws URISyntaxException {
    Path dump = Path.of(getClass().getResource("superclass-cycle.hprof.gz").toURI());

    try (Heap heap = Heaps.open(dump, folder)) {
      assertThat(Heaps.notes(heap, "leaks()")).anyMatch(note -> note.contains("own superclass"));
      assertThatThrownBy(heap::sharkGraph).hasMessageContaining("own superclass");
    }
  }

  @Test
  void aViewThatIsItsOwnParentCostsOnlyLabels() {
    App app = new App();
    DumpInstance child = app.view.newInstance().set("mContext", app.deadScreen());
    DumpInstance parent = app.view.newInstance();
    child.set("mParent", parent.set("mParent", app.view.newInstance().set("mParent", parent)));
    app.statics.setStatic("view", child);

    try (Heap heap = app.open(folder)) {
      assertThat(Heaps.onlyTrace(heap).toString()).contains("static Statics.view");
      assertThat(Heaps.notes(heap, "leaks()")).anyMatch(note -> note.contains("own parent"));
    }
  }
}
