package dev.heapql.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import shark.CloseableHeapGraph;
import shark.GcRoot;
import shark.HeapGraph;
import shark.HeapObject.HeapInstance;
import shark.HeapValue;
import shark.HprofHeapGraph;
import shark.HprofRecord.HeapDumpRecord.ObjectRecord.PrimitiveArrayDumpRecord.LongArrayDump;
import shark.HprofRecordTag;

/** Shark, which shares no code with the builder, must read back what was declared. */
class DumpBuilderTest {
  private static final String NODE = "com.example.Node";

  @TempDir Path folder;

  static CloseableHeapGraph open(Path file) {
    return HprofHeapGraph.Companion.openHeapGraph(
        file.toFile(), null, HprofRecordTag.Companion.getRootTags());
  }

  static Stream<Named<DumpBuilder>> dumps() {
    return Stream.of(
        Named.of("HotSpot", DumpBuilder.hotSpot()),
        Named.of("32-bit HotSpot", DumpBuilder.hotSpot32()),
        Named.of("ART", DumpBuilder.art()),
        Named.of("Android 6", DumpBuilder.art().withStrings(StringLayout.ART_UNCOMPRESSED)),
        Named.of("Dalvik", DumpBuilder.dalvik()),
        Named.of("reversed", framed(Framing::reversed)),
        Named.of("shuffled", framed(framing -> framing.shuffled(1).recordsPerSegment(3))),
        Named.of("with empty segments", framed(Framing::withEmptySegments)),
        Named.of("unsegmented", framed(Framing::unsegmented)));
  }

  private static DumpBuilder framed(Consumer<Framing> change) {
    DumpBuilder dump = DumpBuilder.hotSpot();
    change.accept(dump.framing());
    return dump;
  }

  @ParameterizedTest
  @MethodSource("dumps")
  void fieldsStaticsAndArraysAreReadBack(DumpBuilder dump) throws IOException {
    DumpClass base = dump.defineClass("com.example.Base", "short weight", "double ratio");
    DumpClass node = base.subclass(NODE, "String name", "int weight", "next", "data", "char mark");
    DumpInstance first = node.newInstance("first", -7).set(base, "weight", 3).set("ratio", 0.5);
    DumpInstance second = node.newInstance("", 2, first, new long[] {1, -2}, 'é');
    first.set("next", second).set("data", node.newArray(null, second));
    node.setStatic("head", first).setStatic("count", 2L).setStatic("box", dump.box(1.5f));

    try (CloseableHeapGraph graph = open(dump.writeTo(folder.resolve("a.hprof")))) {
      var type = graph.findClassByName(NODE);
      HeapInstance one = type.get("head").getValueAsInstance();
      HeapInstance two = field(one, "next").getAsObject().getAsInstance();

      assertThat(type.get("count").getValue().getAsLong()).isEqualTo(2);
      assertThat(
              type.get("box")
                  .getValueAsInstance()
                  .get("java.lang.Float", "value")
                  .getValue()
                  .getAsFloat())
          .isEqualTo(1.5f);
      assertThat(field(one, "name").readAsJavaString()).isEqualTo("first");
      assertThat(field(two, "name").readAsJavaString()).isEmpty();
      assertThat(field(one, "weight").getAsInt()).isEqualTo(-7);
      assertThat(one.get(base.name(), "weight").getValue().getAsShort()).isEqualTo((short) 3);
      assertThat(one.get(base.name(), "ratio").getValue().getAsDouble()).isEqualTo(0.5);
      assertThat(field(two, "mark").getAsChar()).isEqualTo('é');
      assertThat(field(two, "next").getAsObjectId()).isEqualTo(one.getObjectId());
      var nodes = field(one, "data").getAsObject().getAsObjectArray();
      assertThat(nodes.getArrayClassName()).isEqualTo(NODE + "[]");
      assertThat(nodes.readRecord().getElementIds()).containsExactly(0, two.getObjectId());
      assertThat(((LongArrayDump) field(two, "data").getAsObject().readRecord()).getArray())
          .containsExactly(1, -2);
    }
  }

  @Test
  void everyRootKindIsReadBack() throws IOException {
    DumpBuilder dump = DumpBuilder.art();
    DumpInstance held = dump.object();
    EnumSet.allOf(RootTag.class).forEach(tag -> dump.root(tag, held));

    try (CloseableHeapGraph graph = open(dump.writeTo(folder.resolve("a.hprof")))) {
      assertThat(rootsOf(graph, held).map(Object::getClass).distinct())
          .hasSize(RootTag.values().length);
    }
  }

  @Test
  void aLocalNamesItsThreadAndFrame() throws IOException {
    DumpBuilder dump = DumpBuilder.hotSpot();
    DumpClass worker = dump.defineClass("Worker");
    DumpInstance local = dump.object();
    dump.thread("main");
    DumpThread thread =
        dump.thread("worker")
            .frame(worker, "park", "W.java", 1)
            .frame(worker, "run", "W.java", 9, local);

    try (CloseableHeapGraph graph = open(dump.writeTo(folder.resolve("a.hprof")))) {
      var frame = (GcRoot.JavaFrame) rootsOf(graph, local).findAny().orElseThrow();
      var owner = (GcRoot.ThreadObject) rootsOf(graph, thread.object()).findAny().orElseThrow();
      assertThat(frame.getFrameNumber()).isEqualTo(1);
      assertThat(frame.getThreadSerialNumber()).isEqualTo(owner.getThreadSerialNumber());
    }
  }

  @Test
  void platformObjectsAreOfThePlatformsClasses() throws IOException {
    DumpBuilder dump = DumpBuilder.art().inHeap("zygote");
    DumpInstance paid = dump.defineEnum("Status", "NEW", "PAID").get("PAID");
    DumpInstance map = dump.inHeap("app").hashMap(Map.of("Σ", dump.arrayList(1, paid)));
    DumpArray references =
        dump.objectArray(
            dump.softReference(map),
            dump.weakReference(map),
            dump.phantomReference(map),
            dump.finalReference(map));

    try (CloseableHeapGraph graph = open(dump.writeTo(folder.resolve("a.hprof")))) {
      assertThat(
              graph
                  .findObjectById(references.address())
                  .getAsObjectArray()
                  .readElements()
                  .iterator())
          .toIterable()
          .map(
              value ->
                  value.getAsObject().getAsInstance().get("java.lang.ref.Reference", "referent"))
          .map(referent -> referent.getValueAsInstance().getInstanceClassName())
          .containsExactlyElementsOf(Collections.nCopies(4, "java.util.HashMap"));
      HeapInstance constant = graph.findClassByName("Status").get("PAID").getValueAsInstance();
      assertThat(constant.get("java.lang.Enum", "ordinal").getValue().getAsInt()).isEqualTo(1);
    }
  }

  @Test
  void objectsLieEndToEnd() {
    assertThat(gapAfterHashMapNode(DumpBuilder.hotSpot())).isEqualTo(32);
    assertThat(gapAfterHashMapNode(DumpBuilder.hotSpot(8, 4, 8))).isEqualTo(24);
    assertThat(gapAfterHashMapNode(DumpBuilder.hotSpot(12, 8, 8))).isEqualTo(40);
    assertThat(gapAfterHashMapNode(DumpBuilder.art())).isEqualTo(24);
  }

  @Test
  void aHugeArrayIsAHoleInTheFile() throws IOException {
    DumpBuilder dump = DumpBuilder.hotSpot();
    dump.emptyArray("long", DumpFile.SMALLEST_HOLE);
    DumpInstance after = dump.string("after");

    try (CloseableHeapGraph graph = open(dump.writeTo(folder.resolve("a.hprof")))) {
      assertThat(graph.findObjectById(after.address()).getAsInstance().readAsJavaString())
          .isEqualTo("after");
    }
  }

  @Test
  void packedAndSplitDumpsHoldTheSameBytes() throws IOException {
    DumpBuilder dump = DumpBuilder.hotSpot();
    dump.framing().recordsPerSegment(1).withoutEnd();
    DumpFile file = dump.toFile();

    assertThat(new GZIPInputStream(new ByteArrayInputStream(file.gzipped(3).bytes())))
        .hasBinaryContent(file.bytes());
    file.writeInParts(folder.resolve("a"), 2);
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    for (String name : List.of("a", "a.p0", "a.p1")) {
      Files.copy(folder.resolve(name), joined);
    }
    assertThat(joined.toByteArray()).isEqualTo(file.bytes());
  }

  private static long gapAfterHashMapNode(DumpBuilder dump) {
    long node = dump.classNamed("java.util.HashMap$Node").newInstance().address();
    return dump.object().address() - node;
  }

  private static HeapValue field(HeapInstance node, String name) {
    return node.get(NODE, name).getValue();
  }

  private static Stream<GcRoot> rootsOf(HeapGraph graph, DumpObject object) {
    return graph.getGcRoots().stream().filter(root -> root.getId() == object.address());
  }
}
