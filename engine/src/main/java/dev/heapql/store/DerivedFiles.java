package dev.heapql.store;

import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.GROUP_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_WRITE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Creates output files whose permissions are no wider than those of their source files. */
public final class DerivedFiles {
  private DerivedFiles() {}

  /** Makes and opens a new file. The umask applies too. Sources that do not exist are ignored. */
  public static OutputStream create(Path file, List<Path> sources) throws IOException {
    Files.createFile(file);
    if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      // Only a file shows which group and mode new ones get here. Narrowing its mode would not
      // stop a reader who has it open already, so another takes its place.
      PosixFileAttributes usual = Files.readAttributes(file, PosixFileAttributes.class);
      Set<PosixFilePermission> mode = usual.permissions();
      if (mode.removeAll(withheld(sources, usual.group()))) {
        Files.delete(file);
        Files.createFile(file, PosixFilePermissions.asFileAttribute(mode));
      }
    }
    return Files.newOutputStream(file, StandardOpenOption.WRITE);
  }

  private static List<PosixFilePermission> withheld(List<Path> sources, GroupPrincipal group)
      throws IOException {
    List<PosixFilePermission> withheld = new ArrayList<>();
    for (Path source : sources.stream().filter(Files::exists).toList()) {
      PosixFileAttributes attributes = Files.readAttributes(source, PosixFileAttributes.class);
      Set<PosixFilePermission> mode = attributes.permissions();
      if (!mode.contains(OTHERS_READ)) {
        withheld.addAll(List.of(OTHERS_READ, OTHERS_WRITE));
      }
      if (!mode.contains(attributes.group().equals(group) ? GROUP_READ : OTHERS_READ)) {
        withheld.addAll(List.of(GROUP_READ, GROUP_WRITE));
      }
    }
    return withheld;
  }
}
