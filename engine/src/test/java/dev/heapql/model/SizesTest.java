package dev.heapql.model;

import static dev.heapql.model.Snapshots.id;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.model.classes.Names;
import dev.heapql.model.collections.CustomLayouts;
import dev.heapql.testing.DumpArray;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.DumpObject;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SizesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "0, 0, 0, 24, 32, inferred",
    "8, 0, 0, 24, 24, overridden",
    "16, 8, 0, 32, 32, overridden",
    "0, 0, 64, 64, 64, overridden"
  })
  void layoutCanBeOverridden(
      int header, int reference, int alignment, long pairBytes, long arrayBytes, String source) {
    DumpBuilder dump = Snapshots.furnish(DumpBuilder.hotSpot());
    DumpInstance pair = dump.defineClass("Pair", "long left", "right").newInstance();
    DumpArray array = dump.emptyArray("int", 3);

    Snapshot snapshot =
        Snapshots.open(
            save(dump),
            new SnapshotOptions(
                false,
                0,
                header,
                reference,
                alignment,
                Names.AS_DUMPED,
                CustomLayouts.NONE,
                List.of()));

    assertThat(snapshot.sizes().shallow(id(snapshot, pair))).isEqualTo(pairBytes);
    assertThat(snapshot.sizes().shallow(id(snapshot, array))).isEqualTo(arrayBytes);
    assertThat(Snapshots.facts(snapshot)).containsEntry("layout", source);
  }

  @Test
  void idsThatAreNoAddressesLeaveTheUsualLayout() {
    DumpBuilder dump = DumpBuilder.hotSpot();
    IntStream.rangeClosed(1, 9).forEach(serial -> dump.at(0x5000_0000 + serial).object());

    assertThat(Snapshots.facts(Snapshot.openUncached(save(dump))))
        .containsEntry("layout", "assumed")
        .containsEntry("header_bytes", 12L)
        .containsEntry("alignment_bytes", 8L);
  }

  @Test
  void artCountsCharactersInTheirStringAndNoInventedArray() {
    DumpBuilder dump = DumpBuilder.art();
    DumpInstance ascii = dump.string("nine char");
    DumpInstance wide = dump.string("nine chaƩ");
    DumpInstance empty = dump.string("");
    DumpClass type =
        dump.defineClass("Sized", "int a").setStatic("$class$classSize", 300).withOverhead(70);
    List<DumpObject> objects =
        List.of(
            ascii,
            wide,
            empty,
            ascii.get("value"),
            empty.get("value"),
            type,
            type.newInstance(),
            dump.emptyArray("int", 1),
            dump.emptyArray("long", 1));

    Snapshot snapshot = Snapshot.openUncached(save(dump));

    assertThat(objects)
        .extracting(object -> (int) snapshot.sizes().shallow(id(snapshot, object)))
        .containsExactly(32, 40, 16, 0, 0, 304, 16, 16, 24);
    assertThat(snapshot.sizes().shallow(snapshot.objects().idOf(type.address() + 1))).isZero();
  }

  @Test
  void dalvikCountsRealCharArraysAndStaticOverhead() {
    DumpBuilder dump = DumpBuilder.dalvik();
    dump.defineClass("java.lang.VMThread");
    DumpInstance string = dump.string("four");
    List<DumpObject> objects =
        List.of(string, string.get("value"), dump.defineClass("Sized").withOverhead(70));

    Snapshot snapshot = Snapshot.openUncached(save(dump));

    assertThat(objects)
        .extracting(object -> (int) snapshot.sizes().shallow(id(snapshot, object)))
        .containsExactly(24, 24, 80);
  }

  private Path save(DumpBuilder dump) {
    return dump.writeTo(folder.resolve("sizes.hprof"));
  }
}
