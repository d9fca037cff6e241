package dev.heapql.spark;

import dev.heapql.DumpNames;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Finds the dumps that files, folders and globs stand for, and the mapping of each. */
final class HadoopListing {
  private final Configuration hadoop;
  private final @Nullable URI commonMapping;

  /** By path, so that a dump which two paths lead to is read once. */
  private final SortedMap<URI, DumpPartition> dumps = new TreeMap<>();

  /** A glob may match thousands of files in one folder, which is then listed once. */
  private final Map<Path, Map<String, FileStatus>> filesByFolder = new HashMap<>();

  private HadoopListing(Configuration hadoop, @Nullable URI commonMapping) {
    this.hadoop = hadoop;
    this.commonMapping = commonMapping;
  }

  /** The dumps, in the order of their paths. There is at least one. */
  static List<DumpPartition> of(
      List<String> paths, @Nullable URI commonMapping, Configuration hadoop) throws IOException {
    HadoopListing listing = new HadoopListing(hadoop, commonMapping);
    for (String path : paths) {
      listing.addPath(new Path(path));
    }
    if (listing.dumps.isEmpty()) {
      throw new FileNotFoundException(
          "no file in " + String.join(", ", paths) + " is named like a dump, such as app.hprof");
    }
    return List.copyOf(listing.dumps.values());
  }

  private void addPath(Path path) throws IOException {
    FileSystem files = path.getFileSystem(hadoop);
    boolean isGlob = !files.exists(path);
    FileStatus[] matches =
        isGlob ? files.globStatus(path) : new FileStatus[] {files.getFileStatus(path)};
    if (matches == null || matches.length == 0) {
      throw new FileNotFoundException("cannot read " + path + ": no such file or folder");
    }
    for (FileStatus match : matches) {
      String name = match.getPath().getName();
      if (match.isDirectory()) {
        addFolder(files, match.getPath());
      } else if (!isGlob || DumpNames.isDump(name)) {
        addDump(match, name, filesIn(files, match.getPath().getParent()));
      }
    }
  }

  private void addFolder(FileSystem files, Path folder) throws IOException {
    Map<String, FileStatus> tree = new HashMap<>();
    collectTree(files, folder, "", tree);
    tree.forEach(
        (relativePath, file) -> {
          if (DumpNames.isDump(file.getPath().getName())) {
            addDump(file, relativePath, tree);
          }
        });
  }

  /** The keys of {@code neighbours} start from the same folder as {@code relativePath}. */
  private void addDump(FileStatus dump, String relativePath, Map<String, FileStatus> neighbours) {
    URI mapping =
        DumpNames.mappingsOf(relativePath).stream()
            .map(neighbours::get)
            .filter(Objects::nonNull)
            .map(own -> own.getPath().toUri())
            .findFirst()
            .orElse(commonMapping);
    URI file = dump.getPath().toUri();
    dumps.putIfAbsent(file, new DumpPartition(file, dump.getLen(), mapping));
  }

  /** Hadoop's own recursive listing starts a process for each local file, to get its owner. */
  private static void collectTree(
      FileSystem files, Path folder, String prefix, Map<String, FileStatus> tree)
      throws IOException {
    for (FileStatus child : files.listStatus(folder)) {
      String relativePath = prefix + child.getPath().getName();
      if (child.isDirectory()) {
        collectTree(files, child.getPath(), relativePath + "/", tree);
      } else {
        tree.put(relativePath, child);
      }
    }
  }

  private Map<String, FileStatus> filesIn(FileSystem files, Path folder) throws IOException {
    Map<String, FileStatus> byName = filesByFolder.get(folder);
    if (byName == null) {
      byName = new HashMap<>();
      for (FileStatus child : files.listStatus(folder)) {
        byName.put(child.getPath().getName(), child);
      }
      filesByFolder.put(folder, byName);
    }
    return byName;
  }
}
