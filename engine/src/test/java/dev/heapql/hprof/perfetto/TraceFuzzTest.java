package dev.heapql.hprof.perfetto;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.android.NativeSizes;
import dev.heapql.model.Facts;
import dev.heapql.model.Snapshot;
import dev.heapql.model.Snapshots;
import dev.heapql.model.trace.Holders;
import dev.heapql.work.InputError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever is done to a trace, reading it ends in an answer or an {@link InputError}. */
class TraceFuzzTest {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 300);

  @Test
  void damagedTracesAreReadOrRefused(@TempDir Path folder) throws IOException {
    byte[] original = ShopGraph.trace();
    Set<String> outcomes = new TreeSet<>();
    for (int seed = 0; seed < ROUNDS; seed++) {
      Path file = TraceFiles.write(folder, damage(original, new Random(seed)));
      try {
        outcomes.add(readAll(Snapshot.openUncached(file)));
      } catch (InputError e) {
        outcomes.add("refused");
      } catch (RuntimeException | Error e) {
        throw new AssertionError("seed " + seed, e);
      }
      Files.delete(file);
    }

    assertThat(outcomes).containsExactly("damaged", "refused", "whole");
  }

  private static byte[] damage(byte[] original, Random random) {
    boolean isCut = random.nextInt(8) == 0;
    byte[] bytes =
        Arrays.copyOf(original, isCut ? 1 + random.nextInt(original.length) : original.length);
    for (int faults = 1 + random.nextInt(4); faults > 0; faults--) {
      // Half go to the objects and the types, as most of the rest is names.
      int at = random.nextInt(random.nextBoolean() ? bytes.length : 1 + bytes.length / 4);
      switch (random.nextInt(4)) {
        case 0 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
        case 1 -> Arrays.fill(bytes, at, Math.min(bytes.length, at + random.nextInt(9)), (byte) -1);
        default -> bytes[at] = (byte) random.nextInt(24);
      }
    }
    return bytes;
  }

  private static String readAll(Snapshot snapshot) {
    try {
      assertThat(Snapshots.contents(snapshot)).isNotEmpty();
      assertThat(Facts.of(snapshot)).isNotEmpty();
      snapshot.inbound();
      for (int id = 0; id < snapshot.objects().count(); id++) {
        assertThat(snapshot.retained(id)).isGreaterThanOrEqualTo(snapshot.sizes().shallow(id));
        assertThat(NativeSizes.of(snapshot).retained(id)).isZero();
        Holders.of(snapshot).holder(id);
      }
      return snapshot.damage().isEmpty() ? "whole" : "damaged";
    } finally {
      snapshot.close();
    }
  }
}
