package dev.heapql.benchmarks;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/** The file that a case printed its rows to. */
record AnswerFile(Path path) {
  /** Where a process printed its rows for each of several runs, keeps one copy. */
  void keepOneOf(int runs) throws IOException, RunFailure {
    if (runs == 1) {
      return;
    }
    byte[] all = Files.readAllBytes(path);
    // Some formats put a blank line between results.
    for (int gap = 0; gap <= 1; gap++) {
      int period = (all.length + gap) / runs;
      boolean repeats =
          period * runs == all.length + gap
              && Arrays.equals(all, 0, all.length - period, all, period, all.length);
      if (repeats) {
        Files.write(path, Arrays.copyOf(all, period - gap));
        return;
      }
    }
    throw new RunFailure("wrong answer: the runs of one process printed different rows");
  }

  /** The same for equal contents, and 0 for none. */
  long checksum() throws IOException {
    try (InputStream file = Files.newInputStream(path);
        CheckedInputStream in = new CheckedInputStream(file, new CRC32C())) {
      long length = in.transferTo(OutputStream.nullOutputStream());
      return length << Integer.SIZE | in.getChecksum().getValue();
    }
  }
}
