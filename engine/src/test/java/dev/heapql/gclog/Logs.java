package dev.heapql.gclog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.gclog.parser.GcLog;
import dev.heapql.gclog.parser.GcLogReader;
import dev.heapql.work.Doubt;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** What the tests of logs share. */
final class Logs {
  static final Path RESOURCES = Path.of("src/test/resources/dev/heapql/gclog");

  private Logs() {}

  static List<GcEvent> readWithoutDoubt(Path log) {
    GcLogReader reader = new GcLog(log, () -> {}).iterator();
    List<GcEvent> events = new ArrayList<>();
    reader.forEachRemaining(events::add);
    assertThat(reader.doubts()).as("doubts about %s", log).isEmpty();
    return events;
  }

  static List<String> doubts(Path log) {
    GcLogReader reader = new GcLog(log, () -> {}).iterator();
    reader.forEachRemaining(event -> {});
    return reader.doubts().stream().map(Doubt::cause).toList();
  }

  static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(zipped)) {
      out.write(bytes);
    }
    return zipped.toByteArray();
  }
}
