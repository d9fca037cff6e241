package dev.heapql.hprof;

import static dev.heapql.model.Snapshots.contents;
import static dev.heapql.model.Snapshots.id;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import dev.heapql.model.Snapshot;
import dev.heapql.model.SnapshotOptions;
import dev.heapql.model.Snapshots;
import dev.heapql.model.classes.Names;
import dev.heapql.model.collections.CustomLayouts;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.testing.DumpArray;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.Framing;
import dev.heapql.testing.RootTag;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The many ways in which whole dumps are framed. */
class RecordsTest {
  @TempDir Path folder;
  private int files;

  static Stream<Named<Consumer<Framing>>> framings() {
    return Stream.of(
        named("backwards", Framing::reversed),
        named("shuffled", framing -> framing.shuffled(1).recordsPerSegment(7)),
        named("names last", Framing::symbolsLast),
        named("empty segments", framing -> framing.recordsPerSegment(5).withEmptySegments()),
        named("one record", Framing::unsegmented),
        named("relabelled by hprof-conv", framing -> framing.version("JAVA PROFILE 1.0.2")));
  }

  @ParameterizedTest
  @MethodSource("framings")
  void framingChangesNothing(Consumer<Framing> change) {
    DumpBuilder dalvik = DumpBuilder.dalvik();
    dalvik.defineClass("java.lang.VMThread");
    for (DumpBuilder dump :
        List.of(DumpBuilder.hotSpot(), DumpBuilder.hotSpot32(), DumpBuilder.art(), dalvik)) {
      List<String> usual = contents(open(Snapshots.furnish(dump)));
      change.accept(dump.framing());

      Snapshot snapshot = open(dump);

      assertThat(contents(snapshot)).isEqualTo(usual);
      assertThat(snapshot.damage()).isEmpty();
    }
  }

  /** The first has a segment of over 2 GB, and the second one whose length has wrapped around. */
  @ParameterizedTest
  @ValueSource(longs = {300_000_000, 600_000_000})
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "the file would not be sparse")
  void hugeArraysAndSegmentsAreRead(long length) {
    DumpBuilder dump = DumpBuilder.hotSpot(12, 8, 8);
    DumpArray huge = dump.emptyArray("long", length).set(0, 7L);
    DumpInstance after = dump.string("after");
    DumpArray holder = dump.root(RootTag.JNI_GLOBAL, dump.objectArray(huge, after));

    Snapshot snapshot = open(dump);

    assertThat(snapshot.damage()).isEmpty();
    assertThat(snapshot.sizes().shallow(id(snapshot, huge))).isEqualTo(16 + 8 * length);
    assertThat(snapshot.retained(id(snapshot, holder))).isEqualTo(16 + 8 * length + 32 + 32 + 24);
    assertThat(snapshot.objects().element(id(snapshot, huge), 0)).isEqualTo(7L);
    assertThat(snapshot.objects().element(id(snapshot, huge), (int) length - 1)).isEqualTo(0L);
    assertThat(snapshot.texts().string(id(snapshot, after))).isEqualTo("after");
  }

  /** JDK-8235300. The elements where the wrapped length points may pass for a segment's tag. */
  @ParameterizedTest
  @ValueSource(longs = {0, 0x0101_0101_0101_0101L, 0x1C1C_1C1C_1C1C_1C1CL})
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "the file would not be sparse")
  void aSegmentWhoseLengthWrappedMayHaveOthersAfterIt(long filler) {
    DumpBuilder dump = DumpBuilder.hotSpot(12, 8, 8);
    DumpArray huge = dump.root(RootTag.JNI_GLOBAL, dump.emptyArray("long", 1 << 29));
    IntStream.range(0, 200).forEach(i -> huge.set(i, filler));
    List<DumpInstance> after = IntStream.range(0, 20).mapToObj(i -> dump.object()).toList();
    dump.framing().recordsPerSegment(4);

    Snapshot snapshot = open(dump);

    assertThat(snapshot.damage()).isEmpty();
    assertThat(snapshot.objects().length(id(snapshot, huge))).isEqualTo(1 << 29);
    assertThat(after).allMatch(object -> id(snapshot, object) != HeapObjects.NONE);
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "the file would not be sparse")
  void anArrayThatFillsTheLongestRecordWasShortened() {
    DumpBuilder dump = DumpBuilder.hotSpot(12, 8, 8);
    DumpArray cut = dump.root(RootTag.JNI_GLOBAL, dump.emptyArray("long", 536_870_909));
    dump.framing().recordsPerSegment(4);

    Snapshot snapshot = open(dump);

    assertThat(id(snapshot, cut)).isNotEqualTo(HeapObjects.NONE);
    assertThat(snapshot.damage())
        .containsExactly("the JVM cut 1 array to the 4 GB that a record can hold");
  }

  @Test
  void lastOfSeveralDumpsIsReadUnlessAnotherIsChosen() {
    DumpBuilder dump = DumpBuilder.hotSpot();
    DumpClass counter = dump.defineClass("Counter").setStatic("n", 1);
    dump.snapshot();
    counter.setStatic("n", 2);
    Path file = dump.writeTo(folder.resolve("two.hprof"));
    IntFunction<Snapshot> numbered =
        n ->
            Snapshots.open(
                file,
                new SnapshotOptions(
                    false, n, 0, 0, 0, Names.AS_DUMPED, CustomLayouts.NONE, List.of()));

    assertThat(numbered.apply(0).objects().staticValue("Counter", "n")).isEqualTo(2L);
    assertThat(numbered.apply(1).objects().staticValue("Counter", "n")).isEqualTo(1L);
    assertThat(Snapshots.facts(numbered.apply(1)))
        .containsEntry("snapshot", 1L)
        .containsEntry("snapshots", 2L);
    assertThatThrownBy(() -> numbered.apply(3))
        .hasMessageEndingWith("has no snapshot 3: it holds 2");
  }

  @Test
  void objectRecordedTwiceIsOneAndNameOfTwoClassesIsBoth() {
    DumpBuilder dump = DumpBuilder.art();
    DumpClass first = dump.defineClass("Twin", "int a");
    first.recordTwice();
    first.newInstance(1).recordTwice();
    dump.defineClass("Twin", "long b").newInstance(2L);

    Snapshot snapshot = open(dump);

    assertThat(snapshot.classes().named("Twin"))
        .extracting(snapshot.objects()::count)
        .containsExactly(1, 1);
    assertThat(snapshot.objects().instancesOf("Twin")).hasSize(2);
  }

  @Test
  void idsMayBeUnalignedAndFarApart() {
    DumpBuilder dump = DumpBuilder.hotSpot();
    List<DumpInstance> objects =
        LongStream.of(0x11, 0x12, 1L << 44, 1L << 47, -16)
            .mapToObj(at -> dump.at(at).object())
            .toList();

    Snapshot snapshot = open(dump);

    assertThat(objects)
        .allMatch(object -> snapshot.objects().address(id(snapshot, object)) == object.address());
    assertThat(snapshot.objects().idOf(0x13)).isEqualTo(HeapObjects.NONE);
  }

  @Test
  void androidRecordsNeedNoConversion() {
    DumpBuilder dump = DumpBuilder.art();
    DumpInstance early = dump.inHeap("zygote").object();
    DumpArray blank = dump.inHeap("app").emptyArray("byte", 100).withoutData();
    Map<RootTag, DumpInstance> rooted = new EnumMap<>(RootTag.class);
    Stream.of(RootTag.values()).forEach(tag -> rooted.put(tag, dump.root(tag, dump.object())));

    Snapshot snapshot = open(dump);

    assertThat(snapshot.objects().heap(id(snapshot, early))).isEqualTo("zygote");
    assertThat(snapshot.objects().heap(id(snapshot, blank))).isEqualTo("app");
    assertThat(snapshot.sizes().shallow(id(snapshot, blank))).isEqualTo(112);
    assertThat(snapshot.texts().text(id(snapshot, blank))).isNull();
    assertThat(
            snapshot.reachability().isReachable(id(snapshot, rooted.remove(RootTag.UNREACHABLE))))
        .isFalse();
    rooted.forEach(
        (tag, object) ->
            assertThat(snapshot.roots().of(id(snapshot, object)))
                .extracting(root -> root.kind().name())
                .containsExactly(tag.name()));
  }

  private Snapshot open(DumpBuilder dump) {
    return Snapshot.openUncached(dump.writeTo(folder.resolve(++files + ".hprof")));
  }
}
