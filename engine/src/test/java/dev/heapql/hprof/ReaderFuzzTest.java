package dev.heapql.hprof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.model.Facts;
import dev.heapql.model.Snapshot;
import dev.heapql.model.SnapshotOptions;
import dev.heapql.model.Snapshots;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpFile;
import dev.heapql.testing.Jdks;
import dev.heapql.work.InputError;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever is done to a dump, reading it ends in an answer or an {@link InputError}. */
class ReaderFuzzTest {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 500);
  private static final int[] WILD = {
    0, 1, -1, Integer.MAX_VALUE, Integer.MIN_VALUE, 1 << 28, 0xFFFF
  };

  @Test
  void damagedDumpsAreReadOrRefusedInASmallHeap(@TempDir Path folder) {
    String output =
        Jdks.current()
            .run(
                List.of("-Xmx256m", "-XX:TieredStopAtLevel=1"),
                Fuzzer.class,
                folder.toString(),
                "" + ROUNDS);

    assertThat(output).contains("read", "refused");
  }

  static final class Fuzzer {
    public static void main(String[] arguments) throws IOException {
      List<byte[]> originals = originals();
      Set<String> outcomes = new TreeSet<>();
      for (int seed = 0; seed < Integer.parseInt(arguments[1]); seed++) {
        Random random = new Random(seed);
        byte[] bytes = damage(originals.get(seed % originals.size()), random);
        Path file = Files.write(Path.of(arguments[0], seed + ".hprof"), bytes);
        try {
          readAll(
              Snapshots.open(
                  file, random.nextInt(4) == 0 ? Snapshots.LIKE_MAT : SnapshotOptions.DEFAULT));
          outcomes.add("read");
        } catch (InputError e) {
          outcomes.add("refused");
        } catch (RuntimeException | Error e) {
          throw new AssertionError("seed " + seed, e);
        }
        file.toFile().delete();
      }
      System.out.println(outcomes);
    }

    private static void readAll(Snapshot snapshot) {
      assertThat(Snapshots.contents(snapshot)).isNotEmpty();
      assertThat(Facts.of(snapshot)).isNotEmpty();
      snapshot.inbound();
      snapshot.dominatorTree();
      snapshot.pathTree();
    }

    private static List<byte[]> originals() throws IOException {
      List<DumpFile> files = new ArrayList<>();
      for (DumpBuilder dump :
          List.of(
              DumpBuilder.hotSpot(),
              DumpBuilder.hotSpot32(),
              DumpBuilder.art(),
              DumpBuilder.dalvik())) {
        files.add(Snapshots.furnish(dump).toFile());
        // Short segments let the records after a damaged one be read.
        dump.framing().shuffled(1).recordsPerSegment(2);
        files.add(dump.toFile());
      }
      files.add(files.get(0).gzipped(3));
      files.add(files.get(0).zipped("café.hprof"));
      return files.stream().map(DumpFile::bytes).toList();
    }

    private static byte[] damage(byte[] original, Random random) {
      ByteBuffer bytes = ByteBuffer.wrap(original.clone());
      for (int faults = 1 + random.nextInt(12); faults > 0; faults--) {
        int at = random.nextInt(original.length - Long.BYTES);
        switch (random.nextInt(4)) {
          case 0 -> bytes.put(at, (byte) (bytes.get(at) ^ 1 << random.nextInt(Byte.SIZE)));
          case 1 -> bytes.put(at, (byte) random.nextInt(12));
          case 2 -> bytes.putInt(at, WILD[random.nextInt(WILD.length)]);
          default -> swapId(bytes, at, random);
        }
      }
      return random.nextInt(4) == 0
          ? Arrays.copyOf(bytes.array(), random.nextInt(original.length))
          : bytes.array();
    }

    /** Copies bytes that follow the same two as those at hand, which often makes one id another. */
    private static void swapId(ByteBuffer bytes, int at, Random random) {
      for (int tries = 0; tries < bytes.limit(); tries++) {
        int from = random.nextInt(bytes.limit() - Long.BYTES);
        if (bytes.getShort(from) == bytes.getShort(at)) {
          bytes.putInt(at, bytes.getInt(from));
          return;
        }
      }
    }
  }
}
