package dev.heapql.model.collections;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.trace.Holders;
import dev.heapql.model.trace.Traces;
import dev.heapql.testing.LiveDump;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Reads a real dump in which the fields of collections have been made to point anywhere. */
class ScrambledCollectionsTest {
  @TempDir Path folder;

  @Test
  @Timeout(60)
  void everyIterationEndsAndEveryPathHasATrace() throws IOException {
    Snapshot snapshot = Snapshot.openUncached(scrambled(LiveDump.of(EveryCollection.class).file()));
    Containers containers = Containers.of(snapshot);
    int count = snapshot.objects().count();
    for (int id = 0; id < count; id++) {
      if (!snapshot.objects().classOf(id).isArray()) {
        assertThat(containers.entries(id)).hasSizeLessThanOrEqualTo(count);
        assertThat(containers.size(id) >= 0 || !containers.isReadable(id)).isTrue();
        assertThat(containers.at(id, Long.MAX_VALUE)).isNull();
      }
      if (id % 5 == 0 && Holders.of(snapshot).holder(id) != null) {
        assertThat(Traces.of(snapshot).traceTo(id).orElseThrow().target()).isEqualTo(id);
      }
    }
  }

  /** Points one in ten of the references to collections and their parts at another such object. */
  private Path scrambled(Path original) throws IOException {
    Snapshot snapshot = Snapshot.openUncached(original);
    Containers containers = Containers.of(snapshot);
    HeapObjects objects = snapshot.objects();
    int[] parts =
        objects.instancesOf(
            snapshot
                .classes()
                .where(type -> containers.isInternal(type) || containers.isReadable(type)));
    Set<Long> addresses =
        Arrays.stream(parts).mapToObj(objects::address).collect(Collectors.toSet());
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(original));
    Random random = new Random(1);
    for (int at = 1; at < bytes.limit() - Long.BYTES; at++) {
      boolean startsRecord = bytes.get(at - 1) >= 0x20 && bytes.get(at - 1) <= 0x23;
      if (!startsRecord && addresses.contains(bytes.getLong(at)) && random.nextInt(10) == 0) {
        bytes.putLong(at, objects.address(parts[random.nextInt(parts.length)]));
      }
    }
    return Files.write(folder.resolve("scrambled.hprof"), bytes.array());
  }
}
