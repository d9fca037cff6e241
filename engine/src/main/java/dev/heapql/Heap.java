package dev.heapql;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import shark.HeapGraph;

/**
 * An open heap dump.
 *
 * <pre>{@code
 * try (Heap heap = Heap.open(Path.of("app.hprof"))) {
 *   for (Row row : heap.query("paths to instances(Activity where destroyed)")) {
 *     System.out.println(row.getPath("steps"));
 *   }
 * }
 * }</pre>
 *
 * <p>A heap is its own default {@link Session}, and serves any number of threads. Each stage of the
 * index is built when a query first needs it and is cached on disk. The dump is never changed.
 */
public interface Heap extends Session, AutoCloseable {
  /** Opens a dump with the default options. */
  static Heap open(Path dump) {
    return open(dump, HeapOptions.defaults());
  }

  /**
   * Opens a dump, plain, compressed or in an archive. This only checks what kind of file it is, and
   * so returns at once.
   *
   * @throws HeapQlException of kind {@code UNREADABLE_INPUT} if the file is not a heap dump
   */
  static Heap open(Path dump, HeapOptions options) {
    return OpenHeap.of(dump, options);
  }

  /** A heap without a dump, for queries that need none, such as {@code gclog("logcat.txt")}. */
  static Heap none() {
    return none(HeapOptions.defaults());
  }

  /** The same, with extensions or limits. */
  static Heap none(HeapOptions options) {
    return OpenHeap.of(null, options);
  }

  /** The dump's file, or nothing for {@link #none()}. */
  Optional<Path> file();

  /** A session that starts with no variables or definitions, and shares none with any other. */
  Session newSession();

  /**
   * A view of this dump and its baseline whose results can be shared. It has the same objects,
   * sizes and references, from the same index. Text, the elements of primitive arrays, and fields
   * that hold numbers or characters are null to every query, so none can probe them. The names of
   * classes and enum constants stay, as does the harmless part of each thread's name.
   *
   * <p>Its sessions start with what this heap has been given by {@code define} statements so far,
   * and with no variables. Those rules for {@code destroyed}, and the built-in ones, still read the
   * whole dump, so the view has the same leaks. Closing this heap closes the view too.
   */
  Heap withoutSecrets();

  /** The object at an address, if there is one. */
  Optional<HeapObject> object(long address);

  /** Each class name in the dump with its number of instances, the most numerous first. */
  Map<String, Long> instanceCounts();

  /** Builds every stage of the index now, so that later queries need not wait for one. */
  void buildIndex(Cancellation cancellation);

  /**
   * Shark's graph of the same dump, whose objects have the names that the mapping gives them. The
   * first call reads the whole dump into Shark's index, which lives on the Java heap. Each call
   * gives a graph for one thread at a time, which need not be closed. Shark's id of an object is
   * its address, sign-extended if the dump has 4-byte ids.
   *
   * @throws HeapQlException of kind {@code UNREADABLE_INPUT} if Shark cannot read the dump
   */
  HeapGraph sharkGraph();

  /**
   * Stops running queries, unmaps the dump, its baseline and their indexes, and removes temporary
   * files. It does not wait: if other threads are at work, the last of them to stop does that. Any
   * later use of this heap, its results or its objects fails with {@link ErrorCode#CLOSED}, but
   * rows that were read keep their plain values. Closing a {@linkplain #withoutSecrets view} ends
   * only that view.
   */
  @Override
  void close();
}
