package dev.heapql.analysis.buffers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.analysis.Answers;
import dev.heapql.testing.DumpArray;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Buffers that no plain Java program makes. Those of the JDK are tested on live dumps. */
class BuffersTest {
  @TempDir Path folder;

  private final DumpBuilder dump = DumpBuilder.hotSpot();
  private final DumpClass direct =
      dump.defineClass("java.nio.Buffer", "long address", "int capacity")
          .subclass("java.nio.DirectByteBuffer", "att", "cleaner", "hb");
  private final DumpClass app = dump.defineClass("app.App");

  private DumpInstance buffer(String holder, long address, int capacity) {
    DumpInstance buffer = direct.newInstance().set("address", address).set("capacity", capacity);
    app.setStatic(holder, buffer);
    return buffer;
  }

  private List<String> rows() {
    return Answers.of(dump, folder, "select holder, bytes, kind, view_of.@holder from buffers()");
  }

  @Test
  void buffersOverTheSameAddressesCountThemOnce() {
    buffer("inside", 0x1100, 0x100);
    buffer("arena", 0x1000, 0x1000);
    buffer("overlapping", 0x1F00, 0x200);

    assertThat(rows())
        .containsExactly(
            "App.arena | 4096 | EXTERNAL | null",
            "App.overlapping | 256 | EXTERNAL | null",
            "App.inside | 0 | EXTERNAL | App.arena");
  }

  @Test
  void aFreedBufferHasNoBytesThoughItsAddressIsInUseAgain() {
    DumpClass cleaner = dump.defineClass("jdk.internal.ref.Cleaner", "next");
    DumpInstance spent = cleaner.newInstance();
    buffer("old", 0x1000, 500).set("cleaner", spent.set("next", spent));
    buffer("current", 0x1000, 100).set("cleaner", cleaner.newInstance());

    assertThat(rows())
        .containsExactly("App.current | 100 | ALLOCATED | null", "App.old | 0 | FREED | null");
  }

  @Test
  void androidsDirectBuffersAreArraysAndTheirSlicesNameNoOwner() {
    DumpArray array = dump.emptyArray("byte", 1000);
    buffer("slice", 0x1010, 10).set("hb", array);
    buffer("whole", 0x1000, 1000).set("hb", array);

    assertThat(rows())
        .containsExactly(
            "App.whole | 1000 | NON_MOVING | null", "App.slice | 0 | NON_MOVING | App.whole");
  }
}
