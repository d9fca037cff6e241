package dev.heapql.cli.mcp;

import dev.heapql.Cancellation;
import dev.heapql.DumpNames;
import dev.heapql.Heap;
import dev.heapql.HeapQlException;
import dev.heapql.cli.run.Failure;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Looks for dumps, GC logs and mapping files. It does not follow links to folders. */
final class FileSearch {
  /** A client may start the server at the top of the file system. */
  static final int MOST_VISITED = 200_000;

  /** Spring's actuator gives {@code heapdump}, and the usage of jmap suggests {@code heap.bin}. */
  private static final Pattern PERHAPS_DUMP = Pattern.compile("(?i).*(heap|dump|\\.bin$).*");

  private static final Pattern LOG =
      Pattern.compile("(?i)(.*[^a-z])?(gc|gclog|logcat)([^a-z].*)?\\.(log|txt|zip)([.-].*)?");

  private static final Pattern MAPPING = Pattern.compile("(?i).*mapping.*\\.txt");
  private static final Pattern SKIPPED_FOLDER = Pattern.compile("\\..*|node_modules");

  private final SharedFolders shared;
  private final Cancellation cancellation;
  private final Set<Found> found = new LinkedHashSet<>();
  private int visited;

  enum Kind {
    DUMP,
    LOG,
    MAPPING
  }

  record Found(Kind kind, Path path, long bytes, Instant modified) {}

  FileSearch(SharedFolders shared, Cancellation cancellation) {
    this.shared = shared;
    this.cancellation = cancellation;
  }

  Set<Found> found() {
    return found;
  }

  boolean gaveUp() {
    return visited > MOST_VISITED;
  }

  void searchUnder(Path top) {
    try {
      Files.walkFileTree(
          top,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
              boolean isSkipped = !folder.equals(top) && hasName(folder, SKIPPED_FOLDER);
              return isSkipped ? FileVisitResult.SKIP_SUBTREE : countVisit();
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              describe(file).ifPresent(found::add);
              return countVisit();
            }

            @Override
            public FileVisitResult visitFileFailed(Path unreadable, IOException e) {
              return countVisit();
            }
          });
    } catch (IOException e) {
      throw Failure.cannot("list " + top, e);
    }
  }

  private FileVisitResult countVisit() {
    visited++;
    return gaveUp() || cancellation.isCancelled()
        ? FileVisitResult.TERMINATE
        : FileVisitResult.CONTINUE;
  }

  private Optional<Found> describe(Path file) {
    Optional<Kind> kind = kindOf(file);
    if (kind.isEmpty() || !isAllowedFile(file)) {
      return Optional.empty();
    }
    try {
      Instant modified = Files.getLastModifiedTime(file).toInstant();
      return Optional.of(new Found(kind.get(), file, Files.size(file), modified));
    } catch (IOException removedMeanwhile) {
      return Optional.empty();
    }
  }

  private Optional<Kind> kindOf(Path file) {
    if (DumpNames.isDump(String.valueOf(file.getFileName()))
        || (hasName(file, PERHAPS_DUMP) && opensAsDump(file))) {
      return Optional.of(Kind.DUMP);
    }
    if (hasName(file, LOG)) {
      return Optional.of(Kind.LOG);
    }
    return hasName(file, MAPPING) ? Optional.of(Kind.MAPPING) : Optional.empty();
  }

  /** Opening reads only the header. */
  private boolean opensAsDump(Path file) {
    if (!isAllowedFile(file)) {
      return false;
    }
    try {
      Heap.open(file).close();
      return true;
    } catch (HeapQlException notADump) {
      return false;
    }
  }

  private boolean isAllowedFile(Path file) {
    return shared.allowed(file).filter(Files::isRegularFile).isPresent();
  }

  private static boolean hasName(Path path, Pattern name) {
    return name.matcher(String.valueOf(path.getFileName())).matches();
  }
}
