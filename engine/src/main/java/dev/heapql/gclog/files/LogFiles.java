package dev.heapql.gclog.files;

import static java.util.Objects.requireNonNull;

import dev.heapql.work.ReadableFiles;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Finds the files that a log's path stands for. No other class turns a path into bytes. */
public final class LogFiles {
  /** HotSpot's most, and the file that it is writing. Ordering them compares every pair. */
  private static final int MAX_FILES = 1001;

  private static final byte[] ZIP_MAGIC = {'P', 'K', 3, 4};

  /** What the query named. */
  private final Path path;

  private final ReadableFiles readable;

  private LogFiles(Path path, ReadableFiles readable) {
    this.path = path;
    this.readable = readable;
  }

  /** The files of a folder or a zip archive, or else a file and the rest of its rotated set. */
  public static List<LogFile> at(Path path, ReadableFiles readable) throws IOException {
    readable.require(path);
    List<LogFile> files = withoutGzippedCopies(new LogFiles(path, readable).find());
    if (files.size() > MAX_FILES) {
      throw new IOException("it has over " + MAX_FILES + " files; name one log among them");
    }
    return files;
  }

  private List<LogFile> find() throws IOException {
    if (Files.isDirectory(path)) {
      return inFolder(path, name -> !isHidden(name));
    }
    if (Files.isRegularFile(path) && isZip(path)) {
      return inZip(path);
    }
    // Java 8 numbers every file, so that none has the name that it was given.
    List<LogFile> files = new ArrayList<>(Files.notExists(path) ? List.of() : List.of(file(path)));
    files.addAll(rotatedWith(path));
    if (files.isEmpty() || (Files.notExists(path) && !isBaseName(nameOf(path)))) {
      throw new NoSuchFileException(path.toString());
    }
    return files;
  }

  private List<LogFile> rotatedWith(Path file) throws IOException {
    String base = RotatedName.of(nameOf(file)).base();
    try {
      return inFolder(
          requireNonNull(file.toAbsolutePath().getParent()),
          name -> name.startsWith(base) && RotatedName.of(name).base().equals(base));
    } catch (AccessDeniedException folderCannotBeListed) {
      return List.of();
    }
  }

  private List<LogFile> inFolder(Path folder, Predicate<String> wanted) throws IOException {
    List<LogFile> files = new ArrayList<>();
    try (Stream<Path> listing = Files.list(folder)) {
      for (Path member : listing.filter(each -> wanted.test(nameOf(each))).sorted().toList()) {
        if (!Files.isDirectory(member, LinkOption.NOFOLLOW_LINKS)) {
          readable.requireMember(member, path);
        }
        if (Files.isRegularFile(member)) {
          files.add(file(member));
        }
      }
    }
    return files;
  }

  private static LogFile file(Path path) throws IOException {
    return new LogFile(
        nameOf(path), Files.getLastModifiedTime(path), () -> Files.newInputStream(path));
  }

  private static boolean isZip(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return Arrays.equals(in.readNBytes(ZIP_MAGIC.length), ZIP_MAGIC);
    }
  }

  private static List<LogFile> inZip(Path archive) throws IOException {
    try (ZipFile zip = openZip(archive)) {
      return zip.stream()
          .filter(entry -> !entry.isDirectory() && !isHidden(entry.getName()))
          .sorted(Comparator.comparing(ZipEntry::getName))
          .map(
              entry ->
                  new LogFile(
                      entry.getName(),
                      entry.getLastModifiedTime(),
                      () -> openEntry(archive, entry)))
          .toList();
    }
  }

  private static InputStream openEntry(Path archive, ZipEntry entry) throws IOException {
    ZipFile zip = openZip(archive);
    return new FilterInputStream(zip.getInputStream(entry)) {
      @Override
      public void close() throws IOException {
        zip.close();
      }
    };
  }

  /** Any bytes are a name in this character set, so an archive made by an old tool still opens. */
  private static ZipFile openZip(Path archive) throws IOException {
    return new ZipFile(archive.toFile(), StandardCharsets.ISO_8859_1);
  }

  /** Of {@code gc.log} and {@code gc.log.gz}, keeps the one that comes first. */
  private static List<LogFile> withoutGzippedCopies(List<LogFile> files) {
    Map<String, LogFile> byName = new LinkedHashMap<>();
    files.forEach(file -> byName.putIfAbsent(RotatedName.of(file.name()).unzipped(), file));
    return List.copyOf(byName.values());
  }

  private static boolean isBaseName(String name) {
    return RotatedName.of(name).base().equals(name);
  }

  private static boolean isHidden(String name) {
    return name.startsWith(".", name.lastIndexOf('/') + 1);
  }

  private static String nameOf(Path file) {
    return String.valueOf(file.getFileName());
  }
}
