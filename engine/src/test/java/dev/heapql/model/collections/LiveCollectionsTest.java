package dev.heapql.model.collections;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.model.Snapshot;
import dev.heapql.model.collections.Containers.Entry;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.testing.Jdks;
import dev.heapql.testing.LiveDump;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads back the collections of a real JVM. */
class LiveCollectionsTest {
  private Snapshot snapshot;
  private HeapObjects objects;
  private Containers containers;

  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void everyCollectionReadsAsTheJvmIteratedIt(int feature) {
    open(feature);
    int[] samples = objects.instancesOf(EveryCollection.Sample.class.getName());

    assertThat(samples).hasSizeGreaterThan(130);
    SoftAssertions.assertSoftly(softly -> Arrays.stream(samples).forEach(id -> check(softly, id)));
  }

  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void aStringKeyIsInTheBucketForItsHashCode(int feature) {
    open(feature);
    Set<String> hashed = new HashSet<>();
    for (int sample : objects.instancesOf(EveryCollection.Sample.class.getName())) {
      int map = objects.field("collection").reference(sample);
      for (Entry entry : containers.entries(map)) {
        String key = entry.key() instanceof Ref ref ? snapshot.texts().string(ref.id()) : null;
        if (key != null && containers.bucketOf(map, key.hashCode()).isPresent()) {
          assertThat(containers.bucketOf(map, key.hashCode()).orElseThrow()).contains(entry);
          hashed.add(objects.classOf(map).simpleName());
        }
      }
    }
    assertThat(hashed)
        .contains("HashMap", "LinkedHashMap", "Hashtable", "Properties", "ConcurrentHashMap")
        .doesNotContain("IdentityHashMap", "TreeMap");
  }

  @Test
  void whatCannotBeReadIsNotTakenForEmpty() {
    open(17);
    assertThat(containers.elements(staticObject("unreadable")))
        .hasSize(3)
        .allSatisfy(
            element -> {
              int map = ((Ref) element).id();
              assertThat(containers.kindOf(objects.classOf(map))).isEqualTo(Containers.Kind.MAP);
              assertThat(containers.size(map)).isEqualTo(-1);
              assertThat(containers.isReadable(map)).isFalse();
            });
  }

  @Test
  void capacityIsTheLengthOfTheTable() {
    open(17);
    assertThat(containers.capacity(staticObject("sized"))).isEqualTo(128);
  }

  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void readsSystemProperties(int feature) {
    open(feature);
    assertThat(SystemProperties.of(snapshot).byName())
        .containsEntry("every.collection", "présent")
        .containsEntry("java.specification.version", String.valueOf(feature));
  }

  private void check(SoftAssertions softly, int sample) {
    int id = objects.field("collection").reference(sample);
    String name = objects.classOf(id).name();
    List<Entry> expected = expectedEntries(sample);
    List<Entry> read = new ArrayList<>();
    containers.entries(id).forEach(read::add);

    softly
        .assertThat(containers.kindOf(objects.classOf(id)).name())
        .as(name)
        .isEqualTo(snapshot.texts().string(objects.field("kind").reference(sample)));
    softly.assertThat(containers.size(id)).as(name).isEqualTo(expected.size());
    softly.assertThat(containers.at(id, expected.size())).as(name).isNull();
    if (objects.field("ordered").isTrue(sample)) {
      softly.assertThat(read).as(name).isEqualTo(expected);
    } else {
      softly.assertThat(read).as(name).containsExactlyInAnyOrderElementsOf(expected);
    }
    for (int i = 0; i < Math.min(read.size(), 50); i += 7) {
      softly.assertThat(containers.at(id, i)).as(name).isEqualTo(read.get(i).value());
    }
  }

  private List<Entry> expectedEntries(int sample) {
    int keys = objects.field("keys").reference(sample);
    int values = objects.field("values").reference(sample);
    return IntStream.range(0, objects.length(values))
        .mapToObj(
            i ->
                new Entry(
                    keys == HeapObjects.NONE ? null : objects.element(keys, i),
                    objects.element(values, i)))
        .toList();
  }

  private int staticObject(String field) {
    return ((Ref) objects.staticValue(EveryCollection.class.getName(), field)).id();
  }

  private void open(int feature) {
    snapshot =
        Snapshot.openUncached(LiveDump.of(EveryCollection.class).on(Jdks.require(feature)).file());
    objects = snapshot.objects();
    containers = Containers.of(snapshot);
  }
}
