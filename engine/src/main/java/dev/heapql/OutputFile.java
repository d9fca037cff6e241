package dev.heapql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.heapql.store.DerivedFiles;
import dev.heapql.work.InputError;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where something that was made from a dump is written. The file is written atomically, replaces
 * only what it is told to, and is no more readable than the dump. Immutable.
 *
 * <pre>{@code
 * OutputFile.at(Path.of("leaks.txt")).madeFrom(heap).write(out -> out.write(bytes));
 * }</pre>
 *
 * <p>A symbolic link is followed, and stays. A pipe or a device, such as {@code /dev/stdout}, is
 * written to as it is.
 */
public final class OutputFile {
  private static final int BYTES_OF_BEGINNING = 4096;
  private static final int MOST_LINKS = 40;
  private static final Pattern DESCRIPTORS = Pattern.compile("/dev/fd|/proc/\\d+(/task/\\d+)?/fd");

  // From stat(2).
  private static final int TYPE_MASK = 0xF000;
  private static final int FIFO = 0x1000;
  private static final int CHARACTER_DEVICE = 0x2000;

  private final Path file;
  private final List<Path> dumps;
  private final Predicate<String> replaceable;

  /** What goes into a file. */
  public interface Content {
    /** Writes all of it. If this throws, no file is made or changed. */
    void writeTo(OutputStream stream) throws IOException;
  }

  private OutputFile(Path file, List<Path> dumps, Predicate<String> replaceable) {
    this.file = file;
    this.dumps = dumps;
    this.replaceable = replaceable;
  }

  /** A file that replaces no other. */
  public static OutputFile at(Path file) {
    return new OutputFile(file, List.of(), beginning -> false);
  }

  /** Lets it replace a file whose first 4 KB, read as UTF-8, pass a test. */
  public OutputFile replacing(Predicate<String> beginning) {
    return new OutputFile(file, dumps, beginning);
  }

  /** Keeps it from those who cannot read each of these dumps, and never lets it replace one. */
  public OutputFile madeFrom(List<Path> sources) {
    return new OutputFile(file, List.copyOf(sources), replaceable);
  }

  /** The same for a heap's dump and its baseline. */
  public OutputFile madeFrom(Heap heap) {
    return madeFrom(((OpenHeap) heap).dumpFiles());
  }

  /** Whether another name leads to this file, or will once it has been written. */
  public boolean isSameAs(Path other) {
    try {
      boolean bothExist = Files.exists(file) && Files.exists(other);
      return bothExist
          ? Files.isSameFile(file, other)
          : destinationOf(file).equals(destinationOf(other));
    } catch (IOException unresolvable) {
      return false;
    }
  }

  /** Whether it is a pipe or a device, where nothing that was written can be replaced. */
  public boolean isStream() {
    return attempt(() -> isStream(destinationOf(file)));
  }

  /** Whether something is in its place that it may not replace. */
  public boolean isBlocked() {
    return attempt(() -> isBlocked(destinationOf(file)));
  }

  /**
   * Makes the file's folder, and checks that it could be written now. Call this before slow work.
   *
   * @throws HeapQlException of kind {@code UNREADABLE_INPUT} if it could not
   */
  public void prepare() {
    attempt(this::preparedDestination);
  }

  /**
   * Writes the file, and makes its folder if need be.
   *
   * @throws HeapQlException of kind {@code UNREADABLE_INPUT} if it is blocked or cannot be written
   */
  public void write(Content content) {
    attempt(
        () -> {
          Path destination = preparedDestination();
          if (isStream(destination)) {
            append(content, destination);
          } else {
            writeByWayOfDraft(content, destination);
          }
          return destination;
        });
  }

  /** The name that it was given. */
  @Override
  public String toString() {
    return file.toString();
  }

  private Path preparedDestination() throws IOException {
    Path destination = destinationOf(file);
    requireUnblocked(destination);
    if (!isStream(destination)) {
      Path folder = requireNonNull(destination.getParent());
      Files.createDirectories(folder);
      if (!Files.isWritable(folder)
          || (Files.exists(destination) && !Files.isWritable(destination))) {
        throw new AccessDeniedException(destination.toString());
      }
    }
    return destination;
  }

  private static void append(Content content, Path destination) throws IOException {
    try (OutputStream stream = Files.newOutputStream(destination, StandardOpenOption.APPEND)) {
      content.writeTo(stream);
    }
  }

  private void writeByWayOfDraft(Content content, Path destination) throws IOException {
    Path draft = destination.resolveSibling(".heapql-" + UUID.randomUUID());
    // Ctrl-C ends the JVM without running a finally block.
    draft.toFile().deleteOnExit();
    try {
      // Someone who made the old file private meant the new one to be so too.
      List<Path> limits = Stream.concat(dumps.stream(), Stream.of(destination)).toList();
      try (OutputStream stream = DerivedFiles.create(draft, limits)) {
        content.writeTo(stream);
      }
      // The content may have taken minutes.
      requireUnblocked(destination);
      Files.move(draft, destination, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private void requireUnblocked(Path destination) throws IOException {
    if (isBlocked(destination)) {
      throw new FileAlreadyExistsException(destination.toString());
    }
  }

  private boolean isBlocked(Path destination) throws IOException {
    if (!Files.exists(destination)) {
      return false;
    }
    if (dumps.stream().anyMatch(this::isSameAs)) {
      return true;
    }
    if (isStream(destination)) {
      return false;
    }
    return !Files.isRegularFile(destination) || !replaceable.test(beginningOf(destination));
  }

  private static String beginningOf(Path existing) throws IOException {
    try (InputStream in = Files.newInputStream(existing)) {
      return new String(in.readNBytes(BYTES_OF_BEGINNING), UTF_8);
    }
  }

  private static boolean isStream(Path destination) throws IOException {
    if (!Files.exists(destination)
        || !destination.getFileSystem().supportedFileAttributeViews().contains("unix")) {
      return false;
    }
    int type = (Integer) Files.getAttribute(destination, "unix:mode") & TYPE_MASK;
    return type == FIFO || type == CHARACTER_DEVICE || isDescriptor(destination);
  }

  /** Standard output may be redirected to a plain file, which the shell has opened for us. */
  private static boolean isDescriptor(Path path) {
    return DESCRIPTORS.matcher(String.valueOf(path.getParent())).matches();
  }

  /** Follows links, even one whose target is yet to be made. */
  private static Path destinationOf(Path name) throws IOException {
    Path path = inRealFolder(name.toAbsolutePath());
    for (int links = 0; Files.isSymbolicLink(path) && !isDescriptor(path); links++) {
      if (links == MOST_LINKS) {
        throw new FileSystemException(name.toString(), null, "too many levels of symbolic links");
      }
      path = inRealFolder(path.resolveSibling(Files.readSymbolicLink(path)));
    }
    return path;
  }

  private static Path inRealFolder(Path absolute) throws IOException {
    Path folder = absolute.getParent();
    if (folder == null) {
      return absolute;
    }
    Path real = Files.exists(folder) ? folder.toRealPath() : inRealFolder(folder);
    return real.resolve(absolute.getFileName()).normalize();
  }

  private interface Attempt<T> {
    T run() throws IOException;
  }

  private <T> T attempt(Attempt<T> work) {
    return Failures.translated(
        () -> {
          try {
            return work.run();
          } catch (IOException e) {
            throw new InputError(ErrorCode.CANNOT_WRITE, "cannot write " + file, e);
          }
        });
  }
}
