package dev.heapql.cli.mcp;

import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.cli.run.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The files that a call is about, as real paths. Calls with the same ones share a session. */
record DumpChoice(
    Optional<Path> dump,
    Optional<Path> mapping,
    Optional<Path> baseline,
    Optional<Path> baselineMapping) {

  Heap open(HeapOptions defaults) {
    HeapOptions options = mapping.map(defaults::withMapping).orElse(defaults);
    options = baseline.map(options::withBaseline).orElse(options);
    options = baselineMapping.map(options::withBaselineMapping).orElse(options);
    return dump.isPresent() ? Heap.open(dump.get(), options) : Heap.none(options);
  }

  /** Something that changes when any of the files is replaced or written to. */
  List<String> stamps() {
    return Stream.of(dump, mapping, baseline, baselineMapping)
        .flatMap(Optional::stream)
        .map(DumpChoice::stampOf)
        .toList();
  }

  private static String stampOf(Path file) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      return attributes.fileKey() + " " + attributes.size() + " " + attributes.lastModifiedTime();
    } catch (IOException e) {
      throw Failure.cannot("read " + file, e);
    }
  }
}
