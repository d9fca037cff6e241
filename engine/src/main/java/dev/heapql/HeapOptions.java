package dev.heapql;

import dev.heapql.android.Mapping;
import dev.heapql.android.accepted.AcceptedFile;
import dev.heapql.model.classes.Names;
import dev.heapql.query.bind.definitions.UserRules;
import dev.heapql.query.context.Tuning;
import dev.heapql.work.ReadableFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import shark.ObjectInspector;

/** How to open a dump. Immutable: each {@code with} gives new options. */
public final class HeapOptions {
  // Assigned only on a fresh copy, before anyone else can see it.
  @Nullable Path cacheDirectory;
  boolean temporaryIndex;
  int threads = Runtime.getRuntime().availableProcessors();
  boolean unreachable;
  boolean likeMat;
  int snapshot;
  @Nullable Path mapping;
  @Nullable Path baseline;
  @Nullable Path baselineMapping;
  List<String> applicationPackages = List.of();
  int headerBytes;
  int referenceBytes;
  int alignment;
  long queryMemory = Tuning.DEFAULT.memoryBytes();
  Set<String> disabledRules = Set.of();
  ProgressListener progress = (stage, fraction) -> {};

  List<ObjectInspector> inspectors = List.of();
  Extensions extensions = Extensions.NONE;
  UserRules rules = UserRules.NONE;
  AcceptedFile acceptedLeaks = AcceptedFile.NONE;
  ReadableFiles readableFiles = ReadableFiles.ALL;

  boolean indexesSmallDumpsAnew;
  Function<Path, Names> mappingReader = Mapping::read;

  private HeapOptions() {}

  /** The options that suit most dumps. */
  public static HeapOptions defaults() {
    return new HeapOptions();
  }

  /** Keeps the index in this folder, and not in {@link IndexCache#defaultDirectory()}. */
  public HeapOptions withCacheDirectory(Path directory) {
    return with(copy -> copy.cacheDirectory = directory);
  }

  /**
   * Whether the dump's index is left out of the cache, for a dump that will not be opened again.
   * Its disk space is freed when the heap is closed, or the process ends in any way.
   */
  public HeapOptions withTemporaryIndex(boolean temporary) {
    return with(copy -> copy.temporaryIndex = temporary);
  }

  /** Uses at most this many threads for one piece of work. The default is one per core. */
  public HeapOptions withThreads(int count) {
    require(count >= 1, "the number of threads must be at least 1, not " + count);
    return with(copy -> copy.threads = count);
  }

  /**
   * Lets the sorts, groups and joins of each query keep so many bytes on the Java heap. The rest
   * goes to scratch files in the cache's folder. The default is a quarter of the JVM's maximum, or
   * a third of what is free if that is less.
   */
  public HeapOptions withQueryMemory(long bytes) {
    require(bytes >= 0, "a query's memory is a number of bytes from 0 up, not " + bytes);
    return with(copy -> copy.queryMemory = bytes);
  }

  /**
   * Whether sources include the objects that no recorded GC root reaches. By default they do not.
   */
  public HeapOptions withUnreachable(boolean included) {
    return with(copy -> copy.unreachable = included);
  }

  /** Whether sizes and dominators follow Eclipse MAT's rules, and not the VM's. */
  public HeapOptions withLikeMat(boolean enabled) {
    return with(copy -> copy.likeMat = enabled);
  }

  /** Chooses among several dumps in one file, counting from 1. The default is the last. */
  public HeapOptions withSnapshot(int number) {
    require(number >= 1, "snapshots are numbered from 1, not " + number);
    return with(copy -> copy.snapshot = number);
  }

  /** Deobfuscates names with an R8 or ProGuard mapping file. */
  public HeapOptions withMapping(Path file) {
    return with(copy -> copy.mapping = file);
  }

  /** Names the earlier dump that {@code growth()} and {@code baseline(…)} read. */
  public HeapOptions withBaseline(Path dump) {
    return with(copy -> copy.baseline = dump);
  }

  /** Gives the baseline its own mapping file. By default it shares {@link #withMapping}'s. */
  public HeapOptions withBaselineMapping(Path file) {
    return with(copy -> copy.baselineMapping = file);
  }

  /**
   * Says which packages, with all that is below them, are the application's own code, which is what
   * {@code holder} blames. By default, or if the list is empty, they are inferred from the dump. A
   * package in which the dump has no class fails the first query.
   */
  public HeapOptions withApplicationPackages(List<String> packages) {
    for (String name : packages) {
      require(
          name.matches("[^\\s.,*/]+(\\.[^\\s.,*/]+)*"),
          "a package of the application is a name such as com.acme.shop, not '" + name + "'");
    }
    return with(copy -> copy.applicationPackages = List.copyOf(packages));
  }

  /** Overrides the inferred size of an object's header: 8, 12 or 16 bytes. */
  public HeapOptions withHeaderBytes(int bytes) {
    require(
        bytes == 8 || bytes == 12 || bytes == 16, "a header has 8, 12 or 16 bytes, not " + bytes);
    return with(copy -> copy.headerBytes = bytes);
  }

  /** Overrides the inferred size of a reference: 4 or 8 bytes. */
  public HeapOptions withReferenceBytes(int bytes) {
    require(bytes == 4 || bytes == 8, "a reference has 4 or 8 bytes, not " + bytes);
    return with(copy -> copy.referenceBytes = bytes);
  }

  /** Overrides the inferred alignment of objects: a power of two from 8 to 256. */
  public HeapOptions withAlignment(int bytes) {
    require(
        bytes >= 8 && bytes <= 256 && Integer.bitCount(bytes) == 1,
        "the alignment is a power of two from 8 to 256, not " + bytes);
    return with(copy -> copy.alignment = bytes);
  }

  /** Reports the building of the index to a listener. */
  public HeapOptions withProgress(ProgressListener listener) {
    return with(copy -> copy.progress = listener);
  }

  /**
   * Has {@code leaks()} run these Shark inspectors, after Shark's own, on each object of a trace.
   * Their labels are shown, and their verdicts narrow down the suspects. They are called one at a
   * time, from any thread.
   */
  public HeapOptions withInspectors(List<? extends ObjectInspector> own) {
    return with(copy -> copy.inspectors = List.copyOf(own));
  }

  /**
   * Reads a file of accepted leaks now. It decides the column {@code accepted} of {@code leaks()},
   * and {@link AcceptedLeaks} writes it.
   *
   * @throws HeapQlException if it is missing, malformed, or in the format of a later release
   */
  public HeapOptions withAcceptedLeaks(Path file) {
    AcceptedFile accepted = Failures.translated(() -> AcceptedFile.read(file));
    return with(copy -> copy.acceptedLeaks = accepted);
  }

  /**
   * Lets queries read only the files and folders that pass this test. By default they may read all.
   *
   * <p>It is asked, from any thread, about each log that a query names, each file of that folder or
   * rotated set, and each argument for an extension's parameter {@code file}. It gets the real
   * path: absolute, and with links resolved. The file need not exist. A refusal fails the query
   * with {@link ErrorCode#FILE_NOT_ALLOWED}. The files that these options name are not asked about,
   * nor is the dump.
   */
  public HeapOptions withFileAccess(Predicate<Path> allowed) {
    return with(copy -> copy.readableFiles = ReadableFiles.matching(allowed));
  }

  /** For a dump that {@code each(…)} opens among many, which may share their mappings. */
  HeapOptions forFleet(Function<Path, Names> reader) {
    return with(
        copy -> {
          copy.mappingReader = reader;
          copy.indexesSmallDumpsAnew = true;
        });
  }

  /** For the tests that show that no rule of the optimizer changes an answer. */
  HeapOptions withoutRules(Set<String> names) {
    return with(copy -> copy.disabledRules = names);
  }

  /**
   * Adds what these extensions declare to the language, in place of those given before.
   *
   * @throws HeapQlException if a declaration is wrong, or its name is taken
   */
  public HeapOptions withExtensions(List<? extends Extension> all) {
    return with(copy -> copy.extensions = Extensions.of(all));
  }

  /**
   * Reads these rule files now, in place of those given before. They hold {@code define}
   * statements, which every session of the heap starts with, on the baseline and in the view
   * without secrets too. A later file overrides an earlier one, and all override the built-in
   * rules.
   *
   * @throws HeapQlException if a file cannot be read, or holds anything but definitions
   */
  public HeapOptions withRules(Path... files) {
    UserRules all = parsed(files);
    return with(copy -> copy.rules = all);
  }

  private static UserRules parsed(Path... files) {
    UserRules all = UserRules.NONE;
    for (Path file : files) {
      UserRules earlier = all;
      all = Failures.translated(() -> earlier.plus(file), span -> Optional.of(file));
    }
    return all;
  }

  private HeapOptions with(Consumer<HeapOptions> change) {
    HeapOptions copy = new HeapOptions();
    copy.cacheDirectory = cacheDirectory;
    copy.temporaryIndex = temporaryIndex;
    copy.threads = threads;
    copy.unreachable = unreachable;
    copy.likeMat = likeMat;
    copy.snapshot = snapshot;
    copy.mapping = mapping;
    copy.baseline = baseline;
    copy.baselineMapping = baselineMapping;
    copy.applicationPackages = applicationPackages;
    copy.headerBytes = headerBytes;
    copy.referenceBytes = referenceBytes;
    copy.alignment = alignment;
    copy.queryMemory = queryMemory;
    copy.disabledRules = disabledRules;
    copy.progress = progress;
    copy.inspectors = inspectors;
    copy.extensions = extensions;
    copy.rules = rules;
    copy.acceptedLeaks = acceptedLeaks;
    copy.readableFiles = readableFiles;
    copy.indexesSmallDumpsAnew = indexesSmallDumpsAnew;
    copy.mappingReader = mappingReader;
    change.accept(copy);
    return copy;
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw Failures.wrongCall(ErrorCode.INVALID_CALL, problem, "");
    }
  }
}
