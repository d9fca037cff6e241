package dev.heapql.hprof;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files in which a JVM that died while dumping left the objects.
 *
 * <p>From Java 21 on, each dumping thread writes heap segments to {@code NAME.p0}, {@code NAME.p1}
 * and so on, compressed if the dump is. The JVM then appends each to the dump and deletes it, so
 * the numbers that remain need not start at 0, and the dump may end with a piece of the first.
 */
final class PartFiles {
  private PartFiles() {}

  /** The parts beside a dump, in order. None if the dump is finished: they are an older one's. */
  static List<Path> of(Path dump) throws IOException {
    if (endsWithEndRecord(dump)) {
      return List.of();
    }
    Pattern part = Pattern.compile(Pattern.quote(dump.getFileName() + ".p") + "\\d+");
    String[] names = dump.toAbsolutePath().resolveSibling(".").toFile().list();
    List<Path> parts =
        Stream.ofNullable(names)
            .flatMap(Arrays::stream)
            .filter(part.asMatchPredicate())
            .sorted(
                Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
            .map(dump::resolveSibling)
            .filter(Files::isRegularFile)
            .toList();
    for (Path each : parts) {
      requireSameFolder(each, dump);
    }
    return parts;
  }

  /** Nobody names a part, so it must not lead out of a folder to which reading is confined. */
  private static void requireSameFolder(Path part, Path dump) throws IOException {
    if (!Objects.equals(part.toRealPath().getParent(), dump.toRealPath().getParent())) {
      throw new IOException(
          "its part " + part.getFileName() + " is really in another folder; put the two together");
    }
  }

  private static boolean endsWithEndRecord(Path dump) throws IOException {
    try (FileChannel file = FileChannel.open(dump)) {
      ByteBuffer last = ByteBuffer.allocate(TopLevelRecords.RECORD_HEADER);
      file.read(last, Math.max(0, file.size() - last.capacity()));
      return last.get(0) == TopLevelRecords.HEAP_END && last.getInt(1 + Integer.BYTES) == 0;
    }
  }
}
