package dev.heapql.spark;

import dev.heapql.Cancellation;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.spark.SparkFiles;

/**
 * A private folder for one task's index, and for local copies of its files, which HeapQL must map.
 * It is in Spark's scratch space, which Spark or the cluster removes should the executor die.
 */
final class TaskFolder implements AutoCloseable {
  private static final int COPY_BUFFER = 1 << 20;

  /** How YARN, a standalone worker and Kubernetes tell an executor of its scratch disks. */
  private static final List<String> SCRATCH_VARIABLES =
      List.of("LOCAL_DIRS", "SPARK_EXECUTOR_DIRS", "SPARK_LOCAL_DIRS");

  private final Path folder;
  private final Map<Path, String> originalNames = new HashMap<>();

  TaskFolder() throws IOException {
    this.folder = Files.createTempDirectory(scratchSpace(), "heapql-");
  }

  Path forIndex() {
    return folder.resolve("index");
  }

  /** The file itself if it is local, and else a copy. */
  Path fetch(URI file, Configuration hadoop, Cancellation cancellation) throws IOException {
    if (file.getScheme().equals("file")) {
      return Path.of(file.getPath());
    }
    org.apache.hadoop.fs.Path remote = new org.apache.hadoop.fs.Path(file);
    Path copy = newCopyOf(remote.toString());
    try (InputStream in = FileSystem.get(file, hadoop).open(remote);
        OutputStream out = Files.newOutputStream(copy)) {
      transfer(in, out, cancellation);
    } catch (IOException e) {
      throw new IOException("cannot copy " + remote + ": " + e.getMessage(), e);
    }
    return copy;
  }

  Path write(String originalName, String text) throws IOException {
    return Files.writeString(newCopyOf(originalName), text);
  }

  /** A message that names the user's files, where it named their copies. */
  String withOriginalNames(String message) {
    String renamed = message;
    for (Map.Entry<Path, String> copy : originalNames.entrySet()) {
      renamed = renamed.replace(copy.getKey().toString(), copy.getValue());
    }
    return renamed;
  }

  @Override
  public void close() {
    FileUtil.fullyDelete(folder.toFile());
  }

  /** Spark's own method for this is private, and differs between its versions. */
  private static Path scratchSpace() {
    for (String variable : SCRATCH_VARIABLES) {
      String value = System.getenv(variable);
      if (value != null && !value.isBlank()) {
        String[] disks = value.split("[," + File.pathSeparator + "]", -1);
        return Path.of(disks[ThreadLocalRandom.current().nextInt(disks.length)]);
      }
    }
    return Path.of(SparkFiles.getRootDirectory());
  }

  private Path newCopyOf(String originalName) {
    Path copy = folder.resolve(originalNames.size() + ".copy");
    originalNames.put(copy, originalName);
    return copy;
  }

  private static void transfer(InputStream in, OutputStream out, Cancellation cancellation)
      throws IOException {
    byte[] buffer = new byte[COPY_BUFFER];
    for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
      if (cancellation.isCancelled()) {
        throw new InterruptedIOException("cancelled");
      }
      out.write(buffer, 0, count);
    }
  }
}
