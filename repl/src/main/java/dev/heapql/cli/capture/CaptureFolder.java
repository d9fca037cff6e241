package dev.heapql.cli.capture;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A private folder for a dump that is being taken. If its run is killed, the next capture in the
 * same place removes it.
 *
 * <pre>
 * lock               locked for as long as the run lasts; empty until it is
 * out/capture.hprof  the dump. Only this inner folder is ever handed to another user, who thus
 *                    cannot swap it for a link that would lead us to remove something else
 * </pre>
 */
final class CaptureFolder {
  private static final String PREFIX = "heapql-capture-";
  private static final String LOCK = "lock";
  private static final String OUT = "out";

  private final Path path;
  private final List<FileChannel> open = new ArrayList<>();

  private CaptureFolder(Path path) {
    this.path = path;
  }

  static CaptureFolder createIn(Path parent) throws IOException {
    CaptureFolder folder = new CaptureFolder(Files.createTempDirectory(parent, PREFIX));
    try {
      folder.removeAbandonedSiblings();
      folder.lock();
      Files.createDirectory(folder.path.resolve(OUT));
      return folder;
    } catch (IOException e) {
      folder.remove();
      throw e;
    }
  }

  Path path() {
    return path;
  }

  Path dump() {
    return path.resolve(OUT).resolve("capture.hprof");
  }

  /** Lets this user write the dump, and no one else but us read it. */
  void handTo(int uid) throws IOException {
    Path out = path.resolve(OUT);
    Files.setPosixFilePermissions(out, PosixFilePermissions.fromString("rwx------"));
    Files.setAttribute(out, "unix:uid", uid);
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx--x--x"));
  }

  /** Makes the dump ours alone, whichever program or user wrote it. */
  void makeDumpPrivate() throws IOException {
    if (!Files.isRegularFile(dump(), NOFOLLOW_LINKS)) {
      throw new IOException("what it wrote is not a file");
    }
    if (isPosix()) {
      if (!Files.getOwner(dump()).equals(Files.getOwner(path))) {
        Files.setOwner(dump(), Files.getOwner(path));
      }
      // These report failure without throwing, as some file systems have no modes.
      File file = dump().toFile();
      file.setReadable(false, /* ownerOnly= */ false);
      file.setWritable(false, /* ownerOnly= */ false);
      file.setReadable(true, /* ownerOnly= */ true);
      file.setWritable(true, /* ownerOnly= */ true);
    }
  }

  /** Windows refuses to delete a mapped file, but will itself do so once the mapping has gone. */
  void removeDumpWithProcess() throws IOException {
    if (!isPosix()) {
      open.add(
          FileChannel.open(dump(), StandardOpenOption.READ, StandardOpenOption.DELETE_ON_CLOSE));
    }
  }

  void remove() {
    for (FileChannel channel : open) {
      try {
        channel.close();
      } catch (IOException e) {
        // Nothing was written that could be lost.
      }
    }
    remove(path);
  }

  /** The lock's file stays for as long as a dump does, so that a later run tries again. */
  private static void remove(Path folder) {
    File out = folder.resolve(OUT).toFile();
    // A JVM that is still dumping may add files of its own, named after the dump.
    childrenOf(out).forEach(File::delete);
    if (out.delete() || !out.exists()) {
      childrenOf(folder.toFile()).forEach(File::delete);
      folder.toFile().delete();
    }
  }

  private void lock() throws IOException {
    FileChannel lock =
        FileChannel.open(
            path.resolve(LOCK), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    open.add(lock);
    try {
      lock.lock();
      lock.write(ByteBuffer.allocate(1));
    } catch (IOException noLocksHere) {
      // Its lock's file is empty, so no other run will take this folder for abandoned.
    }
  }

  private void removeAbandonedSiblings() throws IOException {
    UserPrincipal us = Files.getOwner(path);
    childrenOf(path.resolveSibling(".").toFile())
        .filter(sibling -> sibling.getName().matches(PREFIX + "\\d+"))
        .map(File::toPath)
        .filter(sibling -> isAbandoned(sibling, us))
        .forEach(CaptureFolder::remove);
  }

  private static boolean isAbandoned(Path folder, UserPrincipal us) {
    try {
      if (!Files.isDirectory(folder, NOFOLLOW_LINKS)
          || !Files.getOwner(folder, NOFOLLOW_LINKS).equals(us)) {
        return false;
      }
      try (FileChannel lock = FileChannel.open(folder.resolve(LOCK), StandardOpenOption.WRITE)) {
        return lock.size() > 0 && lock.tryLock() != null;
      }
    } catch (IOException | OverlappingFileLockException e) {
      return false;
    }
  }

  private boolean isPosix() {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private static Stream<File> childrenOf(File folder) {
    return Stream.ofNullable(folder.listFiles()).flatMap(Stream::of);
  }
}
