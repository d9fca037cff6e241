package dev.heapql.store;

import dev.heapql.hprof.DumpFile;
import dev.heapql.model.Snapshot;
import dev.heapql.model.SnapshotOptions;
import dev.heapql.model.Snapshots;
import dev.heapql.work.InputError;
import dev.heapql.work.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Indexes a dump through a cache, here or as another process. */
final class Indexer {
  private Indexer() {}

  /** Takes a dump, a cache and perhaps a stage in which to hang. Prints a digest, or the error. */
  public static void main(String[] arguments) {
    AtomicBoolean inStage = new AtomicBoolean();
    Job job =
        new Job(
            2,
            () -> hangIf(inStage.get()),
            (stage, fraction) -> inStage.set(arguments.length > 2 && stage.equals(arguments[2])));
    try {
      System.out.println(
          job.call(() -> read(Path.of(arguments[0]), new Cache(Path.of(arguments[1])))).hashCode());
    } catch (InputError e) {
      System.out.println(e.getMessage());
    }
  }

  static Snapshot open(Path dump, Cache cache, SnapshotOptions settings) {
    DumpFile file = DumpFile.open(dump);
    return new Snapshot(
        file, cache.storeFor(dump, file.fingerprint(), file.expectedIndexBytes()), settings);
  }

  static List<String> read(Path dump, Cache cache) {
    return Snapshots.contents(open(dump, cache, SnapshotOptions.DEFAULT));
  }

  static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).toList();
    }
  }

  private static void hangIf(boolean hang) {
    while (hang) {
      System.out.println("hanging");
      LockSupport.park();
    }
  }
}
