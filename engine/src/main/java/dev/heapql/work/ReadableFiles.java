package dev.heapql.work;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.heapql.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The files that queries may read. A refusal is the same whether or not the file exists. */
public final class ReadableFiles {
  /** Resolves no path, as a pipe such as {@code /dev/stdin} has no real one. */
  public static final ReadableFiles ALL = new ReadableFiles(null);

  private final @Nullable Predicate<Path> allowed;

  private ReadableFiles(@Nullable Predicate<Path> allowed) {
    this.allowed = allowed;
  }

  /** Those whose real paths pass a test. */
  public static ReadableFiles matching(Predicate<Path> allowed) {
    return new ReadableFiles(allowed);
  }

  public boolean isRestricted() {
    return allowed != null;
  }

  /** Fails unless queries may read the file or folder of this name. */
  public void require(String name) {
    try {
      require(Path.of(name));
    } catch (InvalidPathException e) {
      throw refusal(name);
    }
  }

  public void require(Path path) {
    if (!allows(path)) {
      throw refusal(path.toString());
    }
  }

  /** The same for a file of a folder or a rotated set. The query did not name it, nor does this. */
  public void requireMember(Path member, Path whole) {
    if (!allows(member)) {
      throw refusal("every file of " + whole);
    }
  }

  private boolean allows(Path path) {
    return allowed == null
        || (!backtracks(path) && realPathOf(path.toAbsolutePath()).filter(allowed).isPresent());
  }

  /** Whether {@code /outside/x/../../inside} could be read would tell whether x exists. */
  private static boolean backtracks(Path path) {
    return StreamSupport.stream(path.spliterator(), false)
        .map(Path::toString)
        .dropWhile(name -> name.equals("..") || name.equals("."))
        .anyMatch(".."::equals);
  }

  /** Where a file is, or would be if it existed. Empty if that is unknown, as for a broken link. */
  private static Optional<Path> realPathOf(Path absolute) {
    Path existing = absolute;
    Path missing = absolute.getFileSystem().getPath("");
    while (!Files.exists(existing, NOFOLLOW_LINKS)) {
      Path parent = existing.getParent();
      Path name = existing.getFileName();
      if (parent == null || name == null || name.toString().equals("..")) {
        return Optional.empty();
      }
      missing = name.resolve(missing);
      existing = parent;
    }
    try {
      return Optional.of(existing.toRealPath().resolve(missing).normalize());
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private static InputError refusal(String what) {
    return new InputError(ErrorCode.FILE_NOT_ALLOWED, "queries may not read " + what);
  }
}
