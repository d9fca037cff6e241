package dev.heapql.store;

import dev.heapql.work.Job;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The index of one dump, as a folder of stages.
 *
 * <p>Each build of a stage writes files under names of its own, and commits by publishing a {@link
 * Manifest}. So a stage is atomic, whenever its process is killed, and two processes that build it
 * at once need no lock: the first to finish wins, and the other removes its files.
 */
public final class Store {
  /** Matches what {@link #newToken} gives. */
  static final String TOKEN = "\\d{1,18}-[0-9a-f]{1,16}";

  private final Path directory;

  /** What the stages must have been built from; null if they are not to be kept. */
  private final @Nullable String identity;

  private final OpenFiles files = new OpenFiles();

  Store(Path directory, @Nullable String identity) {
    this.directory = directory;
    this.identity = identity;
  }

  /** A store that leaves nothing behind. */
  public static Store temporary() {
    return new Store(Path.of(System.getProperty("java.io.tmpdir")), null);
  }

  /** Maps a whole file for reading, until the store is closed. */
  public Region map(FileChannel file) throws IOException {
    return files.map(file, FileChannel.MapMode.READ_ONLY, file.size());
  }

  /**
   * Unmaps all stages and scratch columns, and closes their files. No thread may still be reading:
   * that could crash the JVM.
   */
  public void close() {
    files.releaseAll();
  }

  public Scratch scratch() {
    return new Scratch(this);
  }

  /**
   * Opens a stage, building it first if it is missing, stale or damaged.
   *
   * @param name what progress calls the stage
   * @param variant letters, digits and dashes for the options that the stage depends on
   */
  public Stage stage(String name, String variant, Consumer<StageWriter> build) {
    String key = name.replace(' ', '-') + variant;
    Optional<Stage> cached =
        identity == null ? Optional.empty() : new Manifest(directory, key, identity).load(files);
    return cached.orElseGet(() -> Job.stage(name, () -> build(key, build)));
  }

  /** Whether a stage is in the cache, though it may yet prove damaged. */
  public boolean has(String name, String variant) {
    return identity != null
        && new Manifest(directory, name.replace(' ', '-') + variant, identity).exists();
  }

  /** Removes all stages, for a dump that has turned out to be unreadable. */
  public void discard() {
    if (identity != null) {
      new IndexFolder(directory).remove();
    }
  }

  /** Whether the cache holds this stage, with any options. */
  public boolean hasAnyVariant(String name) {
    return identity != null && Manifest.anyExists(directory, name.replace(' ', '-'));
  }

  private Stage build(String key, Consumer<StageWriter> build) {
    String token = newToken();
    boolean keep = identity != null;
    if (keep) {
      Manifest.removeOrphans(directory);
    }
    try (Scratch scratch = scratch()) {
      StageWriter writer =
          new StageWriter(column -> newFile(Manifest.fileName(key, token, column), keep), scratch);
      try {
        build.accept(writer);
        Job.phase(1);
        Map<String, Region> columns = writer.finish();
        if (identity != null) {
          new Manifest(directory, key, identity).publish(token, columns);
        }
        return new Stage(columns);
      } catch (RuntimeException | Error e) {
        writer.abandon();
        throw e;
      }
    }
  }

  ColumnFile newScratchFile() {
    return newFile(newToken() + ".scratch", false);
  }

  private ColumnFile newFile(String name, boolean keep) {
    Path file = directory.resolve(name);
    try {
      // Again each time, as another process may have cleared the cache.
      PrivateFiles.createDirectories(directory);
    } catch (IOException e) {
      throw ColumnFile.cannotWrite(file, e);
    }
    return ColumnFile.create(file, keep, files);
  }

  /** A name that no other build has, and that tells whether its builder still lives. */
  private static String newToken() {
    return ProcessHandle.current().pid()
        + "-"
        + Long.toHexString(ThreadLocalRandom.current().nextLong());
  }
}
