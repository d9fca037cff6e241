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
import java.util.List;
import java.util.stream.Stream;

/** A dump of this JVM in a private folder, which is also where its index goes. */
final class OwnDump implements AutoCloseable {
  private final Path folder;

  OwnDump() throws IOException {
    folder = Files.createTempDirectory("heapql-watch");
  }

  /** Dumping only live objects collects first, even where {@code System.gc()} is turned off. */
  Heap take() throws IOException {
    ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
        .dumpHeap(file().toString(), true);
    return Heap.open(file(), HeapOptions.defaults().withCacheDirectory(folder.resolve("index")));
  }

  /** Copies the dump to a new file in a folder, and returns that. */
  Path keepIn(Path target) throws IOException {
    if (!Files.isDirectory(target)) {
      Files.createDirectories(target);
    }
    Path kept = Files.createTempFile(target, "leak-", ".hprof");
    return Files.copy(file(), kept, StandardCopyOption.REPLACE_EXISTING).toAbsolutePath();
  }

  @Override
  public void close() throws IOException {
    delete(folder);
  }

  /** Windows cannot delete a file while it is mapped. At exit, the last one named goes first. */
  private static void delete(Path tree) throws IOException {
    List<File> paths;
    try (Stream<Path> walk = Files.walk(tree)) {
      paths = walk.map(Path::toFile).sorted(Comparator.reverseOrder()).toList();
    }
    List<File> left = paths.stream().filter(path -> !path.delete()).toList();
    left.stream().sorted().forEach(File::deleteOnExit);
  }

  private Path file() {
    return folder.resolve("heap.hprof");
  }
}
