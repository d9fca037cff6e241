package dev.heapql;

import static java.util.Objects.requireNonNull;

import dev.heapql.analysis.duplicates.TextDictionary;
import dev.heapql.android.inspection.SharkGraphs;
import dev.heapql.hprof.DumpFile;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.trace.Holders;
import dev.heapql.query.bind.definitions.BoundUserRules;
import dev.heapql.query.bind.definitions.BuiltInRules;
import dev.heapql.query.bind.definitions.Definitions;
import dev.heapql.query.bind.fleet.DumpSet;
import dev.heapql.query.catalog.Catalog;
import dev.heapql.query.context.Context;
import dev.heapql.query.context.Dataset;
import dev.heapql.query.context.Notes;
import dev.heapql.work.Cancelled;
import dev.heapql.work.Job;
import dev.heapql.work.Lifetime;
import dev.heapql.work.Parallel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shark.HeapGraph;

/** A dump, its lazily opened snapshot, and its default session. */
final class OpenHeap implements Heap {
  private final HeapOptions options;
  private final @Nullable DumpFile file;
  private final @Nullable DumpFile baselineFile;
  private final Dataset dataset;
  private final OpenSession session;

  /** What each of its sessions starts with. */
  private final Definitions initial;

  /**
   * The heap that this is a view of: one without secrets, or one {@linkplain #asSeenBy of a call}.
   */
  private final @Nullable OpenHeap original;

  /** Of the mapped files. A view shares that of its original. */
  private final Lifetime lifetime;

  private final Map<Snapshot, OpenHeap> viewsOfCalls = new ConcurrentHashMap<>();

  private volatile boolean closed;

  /** Without a fleet, {@code each(…)} reads the one dump. */
  OpenHeap(@Nullable Path dump, HeapOptions options, @Nullable DumpSet fleet) {
    this.options = options;
    this.lifetime = new Lifetime(OpenHeap::closedError);
    this.file = dump == null ? null : DumpFile.open(dump);
    this.baselineFile = options.baseline == null ? null : DumpFile.open(options.baseline);
    this.dataset = new DatasetOpener(options, lifetime, file).open(baselineFile);
    this.original = null;
    Catalog catalog = options.extensions.catalogFor(this);
    this.initial =
        new Definitions(
            catalog,
            new BuiltInRules(dataset),
            new BoundUserRules(options.rules, catalog, dataset),
            fleet != null ? fleet : FleetMember.alone(dump, options));
    this.session = newSession(notes -> {});
  }

  private OpenHeap(OpenHeap original, Dataset dataset, Definitions initial) {
    this.options = original.options;
    this.lifetime = original.lifetime;
    this.file = original.file;
    this.baselineFile = original.baselineFile;
    this.dataset = dataset;
    this.original = original;
    this.initial = initial;
    this.session = newSession(notes -> {});
  }

  static Heap of(@Nullable Path dump, HeapOptions options) {
    return of(dump, options, null);
  }

  static Heap of(@Nullable Path dump, HeapOptions options, @Nullable DumpSet fleet) {
    SharkAccess.grant();
    return Failures.translated(() -> new OpenHeap(dump, options, fleet), options.rules::fileOf);
  }

  Dataset dataset() {
    return dataset;
  }

  /** What its own session has named, on top of the rule files. */
  Definitions definitions() {
    return session.interpreter.definitions();
  }

  /** As a dump of a fleet. Closing that closes this heap. */
  DumpSet.Opened openedAs(DumpSet.Member member) {
    return new DumpSet.Opened(
        member, dataset, initial, lifetime, requireNonNull(file)::requireUnchanged);
  }

  /** The dump, its baseline, and the others that its queries can read. */
  List<Path> dumpFiles() {
    return Stream.concat(
            Stream.of(file, baselineFile).filter(Objects::nonNull).map(DumpFile::path),
            initial.fleet().members().stream().map(DumpSet.Member::file).filter(Files::exists))
        .distinct()
        .toList();
  }

  Snapshot snapshot() {
    return dataset.snapshot().get();
  }

  /**
   * The heap whose objects the embedding program's code gets when a query calls it. The query may
   * be reading the baseline, or a view without secrets.
   */
  OpenHeap asSeenBy(Context context) {
    if (!dataset.hasDump()
        || context.dataset().equals(dataset)
        || context.snapshot().equals(snapshot())) {
      return this;
    }
    Definitions fresh = initial.fresh();
    return viewsOfCalls.computeIfAbsent(
        context.snapshot(),
        seen ->
            new OpenHeap(
                this,
                context.dataset(),
                seen.hidesSecrets() ? fresh.forViewWithoutSecrets() : fresh));
  }

  /**
   * Makes the job for work on behalf of a caller. If a query is that caller, both stop together.
   */
  Job job(@Nullable Cancellation cancellation) {
    Job caller = Job.current();
    boolean isNested = caller.lifetime().equals(lifetime);
    return new Job(
        options.threads,
        () -> {
          requireOpen();
          if ((cancellation != null && cancellation.isCancelled())
              || Thread.currentThread().isInterrupted()
              || (isNested && caller.isStopped())) {
            throw new Cancelled();
          }
        },
        options.progress::progress,
        lifetime);
  }

  /** Does work as a job, and turns any failure into one that the API promises. */
  <T> T run(Job job, Supplier<T> work) {
    requireOpen();
    try {
      return Failures.translated(() -> job.call(work), options.rules::fileOf);
    } catch (RuntimeException e) {
      // Bytes that change under a reader can cause any failure at all. This one names the cause.
      requireUnchanged();
      throw e;
    }
  }

  <T> T run(Supplier<T> work) {
    return run(job(null), work);
  }

  /** For a single lookup, which would take less time than setting up a job. */
  <T> T read(Supplier<T> lookup) {
    requireOpen();
    lifetime.acquire();
    try {
      return lookup.get();
    } finally {
      lifetime.release();
    }
  }

  /** Releases something early. Once the heap is closed there is no need: its end releases all. */
  void releaseIfOpen(Runnable release) {
    try {
      read(
          () -> {
            release.run();
            return this;
          });
    } catch (HeapQlException e) {
      if (e.code() != ErrorCode.CLOSED) {
        throw e;
      }
    }
  }

  /** Adds something to do once the heap is closed and its last query has stopped. */
  void atEnd(Runnable cleanup) {
    lifetime.atEnd(cleanup);
  }

  /** Reads a value that outlives its query. Once that is cancelled, the work is a new job. */
  <T extends @Nullable Object> T runAfter(Job query, Supplier<T> work) {
    return run(query.isStopped() ? job(null) : query, work);
  }

  /** A checkpoint for code that runs outside the job, cheap enough for each row. */
  void throwIfStopped(Job job) {
    if (job.isStopped()) {
      run(
          job,
          () -> {
            throw new Cancelled();
          });
    }
  }

  void requireOpen() {
    if (original != null) {
      original.requireOpen();
    }
    if (closed) {
      throw closedError();
    }
  }

  private static HeapQlException closedError() {
    return new HeapQlException(
        HeapQlException.Kind.CLOSED, ErrorCode.CLOSED, "the heap has been closed", null, "", null);
  }

  void requireUnchanged() {
    Failures.translated(
        () -> {
          Stream.of(file, baselineFile)
              .filter(Objects::nonNull)
              .forEach(DumpFile::requireUnchanged);
          return this;
        });
  }

  @Override
  public Optional<Path> file() {
    return Optional.ofNullable(file).map(DumpFile::path);
  }

  @Override
  public Session newSession() {
    requireOpen();
    return newSession(notes -> {});
  }

  OpenSession newSession(Consumer<Notes> notesListener) {
    return new OpenSession(this, initial.copy(), notesListener);
  }

  @Override
  public Heap withoutSecrets() {
    requireOpen();
    return new OpenHeap(
        this,
        dataset.map(Snapshot::withoutSecrets),
        session.interpreter.definitions().forViewWithoutSecrets());
  }

  @Override
  public Optional<HeapObject> object(long address) {
    int id = run(() -> snapshot().objects().idOf(address));
    return id == HeapObjects.NONE
        ? Optional.empty()
        : Optional.of(new DumpedObject(session, id, job(null)));
  }

  @Override
  public Map<String, Long> instanceCounts() {
    return run(() -> instanceCounts(snapshot()));
  }

  private static Map<String, Long> instanceCounts(Snapshot snapshot) {
    Map<String, Long> counts = new HashMap<>();
    for (HeapClass type : snapshot.classes().all()) {
      if (!type.name().startsWith("<")) {
        counts.merge(type.name(), (long) snapshot.objects().count(type), Long::sum);
      }
    }
    Map<String, Long> sorted = new LinkedHashMap<>();
    counts.entrySet().stream()
        .sorted(
            Map.Entry.<String, Long>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry.comparingByKey()))
        .forEach(entry -> sorted.put(entry.getKey(), entry.getValue()));
    return Collections.unmodifiableMap(sorted);
  }

  @Override
  public void buildIndex(Cancellation cancellation) {
    run(
        job(cancellation),
        () -> {
          Snapshot snapshot = snapshot();
          snapshot.dominators();
          Parallel.all(
              snapshot::pathTree,
              snapshot::dominatorTree,
              snapshot::inbound,
              snapshot::instanceLists,
              () -> TextDictionary.of(snapshot));
          Holders.of(snapshot).index();

          return snapshot;
        });
  }

  @Override
  public HeapGraph sharkGraph() {
    if (original != null) {
      throw Failures.wrongCall(
          ErrorCode.INVALID_CALL, "Shark's graph would show what this view hides", "");
    }
    return run(() -> SharkGraphs.of(snapshot()).whole());
  }

  @Override
  public void close() {
    closed = true;
    if (original == null) {
      lifetime.close();
    }
  }

  @Override
  public Query prepare(String text) {
    return session.prepare(text);
  }

  @Override
  public void set(String name, @Nullable Object value) {
    session.set(name, value);
  }

  @Override
  public Set<String> variables() {
    return session.variables();
  }

  @Override
  public void define(String name, Function<List<@Nullable Object>, @Nullable Object> function) {
    session.define(name, function);
  }

  @Override
  public Set<String> functions() {
    return session.functions();
  }

  @Override
  public List<Builtin> builtins() {
    return session.builtins();
  }

  @Override
  public List<Result.Doubt> propertyDoubts() {
    return session.propertyDoubts();
  }

  @Override
  public List<String> namesIn(String sources, String owner) {
    return session.namesIn(sources, owner);
  }

  @Override
  public List<String> wordsOf(String sources, String value) {
    return session.wordsOf(sources, value);
  }
}
