package dev.heapql.analysis;

import static org.assertj.core.api.Assertions.assertThatCode;

import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.Query;
import dev.heapql.hprof.Hprof;
import dev.heapql.model.HeapObjects;
import dev.heapql.model.Snapshot;
import dev.heapql.query.Transcript;
import dev.heapql.testing.Corpus;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A dump has no checksum, so the analyses must come to an end whatever its values are. */
class ScrambledDumpTest {
  private static final int DUMPS = 8;
  private static final int FLIPS = 300;

  private static final String EVERY_COLUMN =
      """
      select *, object, accumulation_point, contents from suspects();
      select *, objects from duplicates();
      select *, object from waste();
      buffers();
      select *, path from loaders();
      select *, path from growth()
      """;

  @Test
  void everyAnalysisAnswers(@TempDir Path folder) throws IOException {
    Path sample = Corpus.projectRoot().resolve("examples/sample.hprof");
    for (int seed = 0; seed < DUMPS; seed++) {
      Path dump = Files.write(folder.resolve(seed + ".hprof"), scramble(sample, new Random(seed)));
      try (Heap heap = Heap.open(dump, HeapOptions.defaults().withBaseline(sample))) {
        for (Query statement : heap.prepare(EVERY_COLUMN).statements()) {
          assertThatCode(() -> Transcript.rows(statement.run()))
              .as("seed %d", seed)
              .doesNotThrowAnyException();
        }
      }
    }
  }

  /** Points references at other objects, which leaves the records whole and their meaning wrong. */
  private static byte[] scramble(Path dump, Random random) throws IOException {
    Snapshot snapshot = Snapshot.openUncached(dump);
    HeapObjects objects = snapshot.objects();
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(dump));
    int[] addresses =
        IntStream.range(0, bytes.limit() - Integer.BYTES)
            .filter(offset -> isReference(objects, bytes, offset))
            .toArray();
    for (int i = 0; i < FLIPS; i++) {
      bytes.putInt(
          addresses[random.nextInt(addresses.length)],
          (int) objects.address(random.nextInt(objects.count())));
    }
    return bytes.array();
  }

  /** Whether the address of an instance or array is here, and does not follow a record's tag. */
  private static boolean isReference(HeapObjects objects, ByteBuffer bytes, int offset) {
    int id = objects.idOf(bytes.getInt(offset));
    return id != HeapObjects.NONE
        && objects.asClass(id) == null
        && !Hprof.isObject(Byte.toUnsignedInt(bytes.get(offset - 1)));
  }
}
