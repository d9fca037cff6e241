package dev.heapql.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.model.classes.ClassNames;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.testing.Corpus;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import kotlin.sequences.Sequence;
import kotlin.sequences.SequencesKt;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shark.CloseableHeapGraph;
import shark.HeapField;
import shark.HeapObject;
import shark.HprofHeapGraph;
import shark.HprofRecordTag;
import shark.ValueHolder;

/** Against Shark, an independent reader. It cannot choose among the dumps of one file. */
@Tag("corpus")
class LikeSharkTest {
  @TempDir Path folder;
  private HeapObjects objects;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "android/ahat-test-dump.hprof",
        "android/ahat-test-dump-base.hprof",
        "android/leak_service_binder.hprof",
        "jvm/openjdk_jdk11_04_x64.hprof.gz",
        "jvm/oracle_jdk8_05_x64.hprof",
        "jvm/sun_jdk6_30_x64_nocompressedOops.hprof"
      })
  void everyObjectHasSharksClassAndValues(String name) throws Exception {
    Path dump = Corpus.file(name);
    objects = Snapshot.openUncached(dump).objects();
    Set<Integer> seen = new HashSet<>();
    try (CloseableHeapGraph graph =
        HprofHeapGraph.Companion.openHeapGraph(
            unpacked(dump).toFile(), null, HprofRecordTag.Companion.getRootTags())) {
      for (HeapObject object : SequencesKt.asIterable(graph.getObjects())) {
        int id = objects.idOf(address(object.getObjectId(), graph.getIdentifierByteSize()));
        seen.add(id);
        assertThat(ours(id)).as(() -> objects.describe(id)).isEqualTo(sharks(object));
      }
    }
    assertThat(seen).hasSize(objects.count());
  }

  private List<Object> ours(int id) {
    HeapClass represented = objects.asClass(id);
    HeapClass type = represented != null ? represented : objects.classOf(id);
    List<Object> values = new ArrayList<>(List.of(type.name()));
    if (represented != null) {
      values.add(type.superclass() == null ? null : type.superclass().name());
    }
    if (represented == null && type.isArray()) {
      IntStream.range(0, objects.length(id)).forEach(i -> values.add(objects.element(id, i)));
      return values;
    }
    for (Field field : represented != null ? type.statics() : type.fields()) {
      values.add(field.owner().name() + "." + field.name());
      values.add(objects.value(id, field));
    }
    return values;
  }

  private List<Object> sharks(HeapObject object) throws ReflectiveOperationException {
    int idSize = object.getGraph().getIdentifierByteSize();
    List<Object> values = new ArrayList<>();
    if (object instanceof HeapObject.HeapClass type) {
      values.add(sourceName(type.getName()));
      values.add(type.getSuperclass() == null ? null : type.getSuperclass().getName());
      addFields(type.readStaticFields(), values, idSize);
    } else if (object instanceof HeapObject.HeapInstance instance) {
      values.add(sourceName(instance.getInstanceClassName()));
      addFields(instance.readFields(), values, idSize);
    } else if (object instanceof HeapObject.HeapObjectArray array) {
      values.add(sourceName(array.getArrayClassName()));
      for (long element : array.readRecord().getElementIds()) {
        values.add(reference(element, idSize));
      }
    } else {
      values.add(((HeapObject.HeapPrimitiveArray) object).getArrayClassName());
      Object elements = property(object.readRecord(), "getArray");
      for (int i = 0; i < Array.getLength(elements); i++) {
        values.add(widened(Array.get(elements, i)));
      }
    }
    return values;
  }

  private void addFields(Sequence<HeapField> fields, List<Object> values, int idSize)
      throws ReflectiveOperationException {
    for (HeapField field : SequencesKt.asIterable(fields)) {
      ValueHolder holder = field.getValue().getHolder();
      values.add(sourceName(field.getDeclaringClass().getName()) + "." + field.getName());
      values.add(
          holder instanceof ValueHolder.ReferenceHolder target
              ? reference(target.getValue(), idSize)
              : widened(property(holder, "getValue")));
    }
  }

  /** Shark has a class for each primitive type, with no accessor in common. */
  private static Object property(Object holder, String getter) throws ReflectiveOperationException {
    return holder.getClass().getMethod(getter).invoke(holder);
  }

  private static Object widened(Object primitive) {
    if (primitive instanceof Float || primitive instanceof Double) {
      return Double.valueOf(primitive.toString());
    }
    if (primitive instanceof Number number) {
      return number.longValue();
    }
    return primitive instanceof Character ? primitive.toString() : primitive;
  }

  private Ref reference(long sharkId, int idSize) {
    return Ref.orNull(objects.idOf(address(sharkId, idSize)));
  }

  private static long address(long sharkId, int idSize) {
    return idSize == Integer.BYTES ? Integer.toUnsignedLong((int) sharkId) : sharkId;
  }

  /** Shark leaves a hidden class's address in its name, and some arrays as descriptors. */
  private static String sourceName(String name) {
    if (name.startsWith("[")) {
      return ClassNames.toSource(name);
    }
    return name.replaceFirst("\\.(0x\\p{XDigit}+|\\d+)$", "");
  }

  private Path unpacked(Path dump) throws IOException {
    if (!dump.toString().endsWith(".gz")) {
      return dump;
    }
    try (InputStream in = new GZIPInputStream(Files.newInputStream(dump))) {
      Files.copy(in, folder.resolve("plain.hprof"));
    }
    return folder.resolve("plain.hprof");
  }
}
