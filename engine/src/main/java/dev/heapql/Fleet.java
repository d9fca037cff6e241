package dev.heapql;

import dev.heapql.query.bind.fleet.DumpSet;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Many dumps, which {@code each(query)} reads as one source.
 *
 * <pre>{@code
 * try (Heap all = Fleet.of(List.of(Path.of("dumps")), HeapOptions.defaults()).openAll()) {
 *   all.query("select signature, count(distinct dump) n from each(leaks()) group by 1");
 * }
 * }</pre>
 *
 * <p>A fleet holds no file open. A query opens a few of its dumps at a time, and closes each when
 * it has its rows. Any number of threads may use it.
 */
public final class Fleet {
  private static final int MOST_AT_ONCE = 8;

  /** The bytes of a dump for each byte of Java heap that indexing it takes, at the least. */
  private static final int DUMP_BYTES_PER_HEAP_BYTE = 2;

  private final List<DumpSearch.Found> dumps;
  private final List<Path> passedOver;
  private final HeapOptions options;

  /** The dumps whose indexes are not worth keeping. */
  private final Set<Path> temporary;

  private final DumpSet set;

  private Fleet(
      List<DumpSearch.Found> dumps,
      List<Path> passedOver,
      HeapOptions options,
      Set<Path> temporary) {
    this.dumps = dumps;
    this.passedOver = passedOver;
    this.options = options;
    this.temporary = temporary;
    SharedMappings mappings = new SharedMappings();
    this.set =
        new DumpSet(
            dumps.stream().map(dump -> member(dump, mappings)).toList(), mostAtOnce(), passedOver);
  }

  /**
   * These files, and the dumps under these folders. {@link DumpNames} says which files those are,
   * and where a dump's own mapping is. One that has none has that of the options.
   *
   * @throws HeapQlException of kind {@code UNREADABLE_INPUT} if a folder cannot be read, or has no
   *     dump
   */
  public static Fleet of(List<Path> filesAndFolders, HeapOptions options) {
    DumpSearch search = Failures.translated(() -> new DumpSearch(filesAndFolders));
    return new Fleet(search.dumps(), search.passedOver(), options, Set.of());
  }

  /**
   * A fleet with one more dump, under a name of its own.
   *
   * @param keepsIndex false for a dump that will not be opened again
   */
  public Fleet with(String name, Path file, boolean keepsIndex) {
    return new Fleet(
        Stream.concat(
                dumps.stream(), Stream.of(new DumpSearch.Found(name, file, Optional.empty(), true)))
            .toList(),
        passedOver,
        options,
        keepsIndex
            ? temporary
            : Stream.concat(temporary.stream(), Stream.of(file)).collect(Collectors.toSet()));
  }

  /** The file of each dump, in order, by what the column {@code dump} calls it. */
  public Map<String, Path> files() {
    Map<String, Path> files = new LinkedHashMap<>();
    dumps.forEach(dump -> files.put(dump.name(), dump.file()));
    return Collections.unmodifiableMap(files);
  }

  /**
   * A heap with no dump of its own, for statements that read dumps only through {@code each(…)}.
   */
  public Heap openAll() {
    return OpenHeap.of(null, options, set);
  }

  /**
   * One of the dumps. Its {@code each(…)} reads them all, and its {@code findings()} know their
   * series. A file that was given by name has the mapping of the options, as with {@link
   * Heap#open}.
   */
  public Heap open(String name) {
    DumpSearch.Found dump =
        dumps.stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow(
                () ->
                    Failures.wrongCall(
                        ErrorCode.INVALID_CALL, "the fleet has no dump " + name, ""));
    return OpenHeap.of(dump.file(), optionsFor(dump, /* takesOwnMapping= */ !dump.wasNamed()), set);
  }

  private DumpSet.Member member(DumpSearch.Found dump, SharedMappings mappings) {
    return new FleetMember(
        dump.name(),
        dump.file(),
        optionsFor(dump, /* takesOwnMapping= */ true).forFleet(mappings::read),
        this::set);
  }

  private DumpSet set() {
    return set;
  }

  private HeapOptions optionsFor(DumpSearch.Found dump, boolean takesOwnMapping) {
    HeapOptions own =
        dump.mapping().filter(mapping -> takesOwnMapping).map(options::withMapping).orElse(options);
    return temporary.contains(dump.file()) ? own.withTemporaryIndex(true) : own;
  }

  /** Half of the Java heap is for indexing. Inspectors are called by one thread at a time. */
  private int mostAtOnce() {
    long largest = dumps.stream().mapToLong(dump -> dump.file().toFile().length()).max().orElse(0);
    long fitting = Runtime.getRuntime().maxMemory() / 2 / (largest / DUMP_BYTES_PER_HEAP_BYTE + 1);
    return options.inspectors.isEmpty() ? (int) Math.max(1, Math.min(MOST_AT_ONCE, fitting)) : 1;
  }
}
