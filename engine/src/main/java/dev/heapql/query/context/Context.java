package dev.heapql.query.context;

import dev.heapql.NoteCode;
import dev.heapql.android.inspection.CustomInspectors;
import dev.heapql.hprof.DumpCatalog;
import dev.heapql.hprof.PerfettoGraph;
import dev.heapql.model.RequiredField;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.threads.VirtualStacks;
import dev.heapql.query.rows.Rows;
import dev.heapql.query.types.Values;
import dev.heapql.store.Scratch;
import dev.heapql.work.Doubt;
import dev.heapql.work.Lazy;
import dev.heapql.work.Note;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the parts of one statement share: the data, and what they have to tell its reader. */
public final class Context {
  private final Dataset dataset;
  private final Notes notes;
  private final Lazy<Snapshot> snapshot = new Lazy<>(this::openSnapshot);
  private final Values values = new Values(this, snapshot);
  private final Visibility visibility = new Visibility(this);
  private final Map<ClassDoubt, Set<HeapClass>> doubtedClasses = new ConcurrentHashMap<>();
  private final List<ClassSet> soughtLeaks = new CopyOnWriteArrayList<>();
  private final String label;
  private final @Nullable Context outer;
  private volatile boolean needsDominators;
  private final Lazy<Boolean> showsRetained = new Lazy<>(() -> needsDominators);
  private volatile boolean serial;
  private boolean isOfRule;

  public Context(Dataset dataset, Notes notes) {
    this(dataset, notes, "", null);
  }

  private Context(Dataset dataset, Notes notes, String label, @Nullable Context outer) {
    this.outer = outer;
    this.dataset = dataset;
    this.notes = notes;
    this.label = label;
  }

  /** The context of a query on the baseline, whose notes are read with this one's. */
  public Context baseline() {
    return new Context(dataset.baseline().get(), notes, "baseline: ", this);
  }

  /** The context of a trusted rule, which reads what this one's view hides. */
  public Context withSecrets() {
    return new Context(dataset.map(Snapshot::withSecrets), notes, label, this);
  }

  /** The context of a rule that a source runs as a query. It has notes of its own. */
  public static Context ofRule(Dataset dataset) {
    Context context = new Context(dataset, new Notes());
    context.isOfRule = true;
    return context;
  }

  public boolean isWithinRule() {
    return isOfRule || (outer != null && outer.isWithinRule());
  }

  public Dataset dataset() {
    return dataset;
  }

  public Snapshot snapshot() {
    return snapshot.get();
  }

  public boolean hasDump() {
    return dataset.hasDump();
  }

  public HeapObjects objects() {
    return snapshot().objects();
  }

  public Values values() {
    return values;
  }

  public Notes notes() {
    return notes;
  }

  public void note(String text) {
    note(NoteCode.OTHER, text);
  }

  public void note(NoteCode code, String text) {
    note(code, text, () -> text);
  }

  /** Adds a note, once for each key, whose text is worked out when it is read. It may be empty. */
  public void note(Object key, Supplier<String> text) {
    note(NoteCode.OTHER, key, text);
  }

  public void note(NoteCode code, Object key, Supplier<String> text) {
    notes.add(
        key,
        () -> {
          String note = text.get();
          return new Note(code, note.isEmpty() ? note : label + note);
        });
  }

  /** Says that the answer rests on something that could not be decided. */
  public void doubt(Doubt doubt) {
    doubt(doubt, () -> Optional.of(doubt));
  }

  /** Raises a doubt about the objects of a class. It is cheap enough to do for each row. */
  public void doubt(ClassDoubt doubt, HeapClass type) {
    Set<HeapClass> classes = doubtedClasses.get(doubt);
    if (classes == null) {
      classes = doubtedClasses.computeIfAbsent(doubt, this::startDoubt);
    }
    if (!classes.contains(type)) {
      classes.add(type);
    }
  }

  private Set<HeapClass> startDoubt(ClassDoubt doubt) {
    Set<HeapClass> classes = ConcurrentHashMap.newKeySet();
    doubt(List.of(label, doubt), () -> Optional.of(doubt.about(classes)));
    return classes;
  }

  /** Adds a doubt, once for each key, that is worked out after the rows. There may be none. */
  public void doubt(Object key, Supplier<Optional<Doubt>> doubt) {
    notes.addDoubt(
        key,
        () ->
            doubt
                .get()
                .map(this::fittedToDump)
                .map(found -> new Doubt(found.code(), label + found.cause(), found.remedy())));
  }

  /** A heap graph lacks most fields by its nature, which no mapping file would mend. */
  private Doubt fittedToDump(Doubt doubt) {
    boolean isForField =
        doubt.code() == NoteCode.MISSING_NAME && doubt.cause().contains("no field");
    return isForField && snapshot.isComputed() && snapshot().isHeapGraph()
        ? new Doubt(doubt.cause(), PerfettoGraph.ONLY_REFERENCES)
        : doubt;
  }

  /** Adds a doubt for each of these fields that the dump turns out to lack. */
  public void require(List<RequiredField> fields) {
    fields.forEach(
        field ->
            doubt(
                List.of(field.className(), field.spellings(), field.neededFor()),
                () -> field.doubtIn(snapshot())));
  }

  public boolean includesUnreachable() {
    return dataset.includesUnreachable();
  }

  public CustomInspectors inspectors() {
    return dataset.inspectors();
  }

  public Tuning tuning() {
    return dataset.tuning();
  }

  /** Room for what the statement cannot keep on the Java heap. */
  public Scratch scratch() {
    return dataset.store().get().scratch();
  }

  public Visibility visibility() {
    return visibility;
  }

  /** Which objects sources show. */
  public IntPredicate visible() {
    return includesUnreachable() ? id -> true : snapshot().reachability()::isReachable;
  }

  /** Says that the statement looks among leaks for these classes, so that none may be folded. */
  public void seekLeaksOf(ClassSet classes) {
    soughtLeaks.add(classes);
  }

  public boolean seeksLeaksOf(HeapClass type) {
    return soughtLeaks.stream().anyMatch(classes -> classes.contains(type));
  }

  /** Says that the statement computes dominators, so that retained sizes come free. */
  public void needDominators() {
    needsDominators = true;
  }

  /**
   * Whether the default columns of objects include {@code retained}. The statement alone decides,
   * and never the cache. The first answer stands, so that a position means one column throughout.
   */
  public boolean showsRetained() {
    return showsRetained.get();
  }

  /** Says that the statement calls the user's code, which expects to stay on the user's thread. */
  public void keepToOneThread() {
    serial = true;
    if (outer != null) {
      outer.keepToOneThread();
    }
  }

  public boolean isOnOneThread() {
    return serial;
  }

  /** The rows in as many parts as may be worked on at once. */
  public <T> List<? extends Iterable<T>> parts(Iterable<T> rows) {
    return serial ? List.of(rows) : Rows.parts(rows);
  }

  private Snapshot openSnapshot() {
    Snapshot opened = dataset.snapshot().get();
    List<String> damage = opened.damage();
    if (!damage.isEmpty()) {
      notes.markPartial(label + String.join("; ", damage));
      doubt(
          new Doubt(
              NoteCode.PARTIAL_DUMP,
              "partial dump, so results may be incomplete: " + String.join("; ", damage),
              "Only a whole dump can decide this."));
    }
    // These change which objects are alive, or what they are called, and so bear on any answer.
    opened.doubtAboutNames().ifPresent(this::doubt);
    RequiredField.ALWAYS.forEach(field -> field.doubtIn(opened).ifPresent(this::doubt));
    VirtualStacks.doubtIn(opened).ifPresent(this::doubt);
    DumpCatalog.Facts facts = opened.catalog().facts();
    if (facts.snapshots() > 1 && opened.options().snapshot() == 0) {
      note(
          NoteCode.SEVERAL_SNAPSHOTS,
          "the file holds "
              + facts.snapshots()
              + " dumps, and this is the last"
              + namesOfGraphs(opened));
    }
    return opened;
  }

  /** The graphs of a trace may be of several processes, so their numbers alone say too little. */
  private static String namesOfGraphs(Snapshot snapshot) {
    List<String> names =
        snapshot.catalog().perfettoGraph().map(PerfettoGraph::graphs).orElse(List.of());
    return IntStream.range(0, names.size())
        .mapToObj(i -> (i == 0 ? ": " : "; ") + (i + 1) + " is " + names.get(i))
        .collect(Collectors.joining());
  }
}
