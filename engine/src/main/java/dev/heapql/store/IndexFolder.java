package dev.heapql.store;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The folder of one dump's index. Only files with these names are ever removed from it:
 *
 * <pre>
 * dump              the dump's path; its time of modification is when the index was last used
 * stamp             the dump's size and time of modification
 * KEY.stage         the {@link Manifest} of a stage
 * KEY.TOKEN.COLUMN  a column, where TOKEN names the build that wrote it
 * TOKEN.scratch     temporary space for one computation
 * </pre>
 */
record IndexFolder(Path path) {
  private static final String PREFIX = "index-";
  private static final Pattern NAME = Pattern.compile(PREFIX + "\\d+-[0-9a-f]{24}");
  private static final String LABEL = "dump";
  private static final String STAMP = "stamp";
  private static final Pattern OWN_FILE =
      Pattern.compile(
          String.join(
              "|", LABEL, STAMP, "[^.]+\\.stage", "([^.]+\\.)?" + Store.TOKEN + "\\.[^.]+"));

  /** A folder that is being made has no label yet, but not for this long. */
  private static final Duration TIME_TO_LABEL = Duration.ofMinutes(1);

  static IndexFolder in(Path cache, int formatVersion, String fingerprint) {
    return new IndexFolder(cache.resolve(PREFIX + formatVersion + "-" + fingerprint));
  }

  static List<IndexFolder> allIn(Path cache) {
    return Cache.list(cache).stream()
        .filter(path -> NAME.matcher(path.getFileName().toString()).matches())
        .map(IndexFolder::new)
        .filter(IndexFolder::exists)
        .toList();
  }

  /** A symbolic link does not count, since its target is not ours to delete. */
  boolean exists() {
    return Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS);
  }

  /** Makes the folder if need be, and marks it as used just now for this dump. */
  void claimFor(Path dump) throws IOException {
    if (Files.isSymbolicLink(path)) {
      throw new FileAlreadyExistsException(path.toString());
    }
    PrivateFiles.createDirectories(path);
    write(LABEL, dump.toString());
    write(STAMP, stampOf(dump));
  }

  Cache.Entry describe() {
    long bytes = ownFiles().stream().mapToLong(file -> file.toFile().length()).sum();
    return new Cache.Entry(path, read(LABEL), bytes, lastUsed());
  }

  /** Whether the dump has been deleted or changed, so that no run can use the index again. */
  boolean isObsolete() {
    String label = read(LABEL);
    if (label.isEmpty()) {
      return lastUsed().plus(TIME_TO_LABEL).isBefore(Instant.now());
    }
    try {
      Path dump = Path.of(label);
      String stamp = read(STAMP);
      // A dump that we may not look at neither exists nor does not.
      return Files.notExists(dump)
          || (Files.exists(dump) && !stamp.isEmpty() && !stamp.equals(stampOf(dump)));
    } catch (InvalidPathException notInThisLocale) {
      return false;
    }
  }

  /**
   * Removes the index, and tells whether all of it went. A process that has it open keeps its
   * mappings, which stay valid.
   */
  boolean remove() {
    // An unpacked dump holds the heap's secrets, so it goes first, in case we are stopped.
    ownFiles().stream()
        .sorted(Comparator.comparing(file -> !file.toString().endsWith(".hprof")))
        .forEach(Cache::delete);
    return Cache.delete(path) || ownFiles().isEmpty();
  }

  private List<Path> ownFiles() {
    return Cache.list(path).stream()
        .filter(file -> OWN_FILE.matcher(file.getFileName().toString()).matches())
        .toList();
  }

  private Instant lastUsed() {
    File label = path.resolve(LABEL).toFile();
    return Instant.ofEpochMilli((label.exists() ? label : path.toFile()).lastModified());
  }

  private static String stampOf(Path dump) {
    return dump.toFile().length() + " " + dump.toFile().lastModified();
  }

  private String read(String name) {
    try {
      return Files.readString(path.resolve(name));
    } catch (IOException e) {
      return "";
    }
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(
        path.resolve(name),
        text,
        StandardOpenOption.CREATE,
        StandardOpenOption.TRUNCATE_EXISTING,
        LinkOption.NOFOLLOW_LINKS);
  }
}
