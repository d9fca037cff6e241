package dev.heapql.cli.mcp;

import static java.util.stream.Collectors.joining;

import dev.heapql.cli.run.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The folders under which an agent may read. Only a file's real path counts. */
public final class SharedFolders {
  private final List<Path> roots;

  private SharedFolders(List<Path> roots) {
    this.roots = roots;
  }

  /** These folders, or the current one if there are none. */
  public static SharedFolders of(List<String> names) {
    Stream<String> chosen = names.isEmpty() ? Stream.of(".") : names.stream();
    return new SharedFolders(chosen.map(SharedFolders::realFolder).distinct().toList());
  }

  private static Path realFolder(String name) {
    try {
      Path folder = Path.of(name).toRealPath();
      if (!Files.isDirectory(folder)) {
        throw Failure.usage(name + " is not a folder", "Give the folder that has the dumps.");
      }
      return folder;
    } catch (IOException e) {
      throw Failure.cannot("open the folder " + name, e);
    }
  }

  List<Path> roots() {
    return roots;
  }

  /** A pipe or a device is refused too, as no time limit could end a wait for it. */
  boolean allows(Path real) {
    return roots.stream().anyMatch(real::startsWith)
        && (Files.isRegularFile(real) || Files.isDirectory(real) || Files.notExists(real));
  }

  /** The real path of an existing file, if it is allowed. */
  Optional<Path> allowed(Path path) {
    try {
      return Optional.of(path.toRealPath()).filter(this::allows);
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /**
   * The real path of what an agent names: absolutely, or from a shared folder or the current one.
   * The error for a file outside is that for a missing one, so that it tells nothing.
   */
  Path resolve(String name) {
    List<Path> found =
        Stream.concat(roots.stream(), Stream.of(Path.of("").toAbsolutePath()))
            .flatMap(base -> allowed(base.resolve(name).normalize()).stream())
            .distinct()
            .toList();
    if (found.isEmpty()) {
      throw Failure.usage(
          "there is no '" + name + "' under " + this + ", and nothing else may be read",
          "The tool list_files shows what is there.");
    }
    if (found.size() > 1) {
      throw Failure.usage("'" + name + "' may be " + either(found), "Give the absolute path.");
    }
    return found.get(0);
  }

  @Override
  public String toString() {
    return either(roots);
  }

  private static String either(List<Path> paths) {
    return paths.stream().map(Path::toString).collect(joining(" or "));
  }
}
