package dev.heapql.model.collections;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.testing.Corpus;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("corpus")
class CorpusCollectionsTest {
  @ParameterizedTest
  @CsvSource({
    "jvm/sun_jdk6_30_x64_nocompressedOops.hprof, 20.5-b03",
    "jvm/oracle_jdk7_21_hprofagent.hprof, 23.21-b01",
    "jvm/oracle_jdk8_05_x64.hprof, 25.5-b02",
    "jvm/openjdk_jdk11_04_x64.hprof.gz, 11.0.4",
    "android/ahat-test-dump.hprof, 2.1.0",
    "android/leak_service_binder.hprof, 1.6.0"
  })
  void everyCollectionHasAsManyEntriesAsItRecords(String file, String vmVersion) {
    Snapshot snapshot = Snapshot.openUncached(Corpus.file(file));
    Containers containers = Containers.of(snapshot);
    HeapObjects objects = snapshot.objects();
    ClassSet collections =
        snapshot
            .classes()
            .where(type -> !type.isArray() && containers.kindOf(type) != Containers.Kind.NONE);

    assertThat(collections.list())
        .filteredOn(type -> objects.count(type) > 0 && type.name().startsWith("java.util."))
        .isNotEmpty()
        .allMatch(containers::isReadable);
    for (int id : objects.instancesOf(collections)) {
      if (containers.isReadable(id)) {
        assertThat(containers.entries(id))
            .as(objects.describe(id))
            .hasSize((int) containers.size(id));
      }
    }
    assertThat(SystemProperties.of(snapshot).byName().get("java.vm.version")).startsWith(vmVersion);
  }
}
