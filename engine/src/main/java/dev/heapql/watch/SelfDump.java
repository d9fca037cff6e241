package dev.heapql.watch;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.stream.Stream;

/** A dump of this JVM in a private folder, which is also where its index goes. */
final class SelfDump implements AutoCloseable {
  private final Path folder;

  SelfDump() throws IOException {
    folder = Files.createTempDirectory("heapql-watch");
    // For a JVM that is told to exit before this is closed. The last one named goes first.
    Stream.of(folder, index(), file()).map(Path::toFile).forEach(File::deleteOnExit);
  }

  /** Dumping only live objects collects first, even where {@code System.gc()} is turned off. */
  Heap take() throws IOException {
    ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
        .dumpHeap(file().toString(), true);
    return Heap.open(
        file(), HeapOptions.defaults().withCacheDirectory(index()).withTemporaryIndex(true));
  }

  /** Copies the dump to a new file in a folder, and returns that. */
  Path keepIn(Path target) throws IOException {
    if (!Files.isDirectory(target)) {
      Files.createDirectories(target);
    }
    Path kept = Files.createTempFile(target, "leak-", ".hprof");
    return Files.copy(file(), kept, StandardCopyOption.REPLACE_EXISTING).toAbsolutePath();
  }

  /** The heap must be closed first, since Windows cannot delete a file while it is mapped. */
  @Override
  public void close() throws IOException {
    try (Stream<Path> walk = Files.walk(folder)) {
      walk.map(Path::toFile).sorted(Comparator.reverseOrder()).toList().forEach(File::delete);
    }
  }

  private Path index() {
    return folder.resolve("index");
  }

  private Path file() {
    return folder.resolve("heap.hprof");
  }
}
