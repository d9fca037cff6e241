package dev.heapql.analysis.redaction;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.heapql.ErrorCode;
import dev.heapql.hprof.CopyWriter;
import dev.heapql.hprof.RedactionMark;
import dev.heapql.model.Snapshot;
import dev.heapql.model.application.KnownCode;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.collections.LayoutReads;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Redaction;
import dev.heapql.model.text.Texts;
import dev.heapql.work.InputError;
import dev.heapql.work.Lazy;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes a copy of a snapshot that has what the view without secrets shows. Where the view reads
 * hidden numbers for its structure and its verdicts, the copy must have those too.
 */
public final class Redactor {
  private final Snapshot snapshot;
  private final HeapObjects objects;

  /** The declarations of the fields that stay because a layout or a rule reads them. */
  private final Set<Field> numbers;

  private final KeptCounters counters;
  private final KeptTexts texts;

  /**
   * @param readByRules gives the declarations of the fields that rules read
   */
  public Redactor(Snapshot snapshot, Supplier<Set<Field>> readByRules) {
    if (snapshot.isHeapGraph()) {
      throw new InputError(
          ErrorCode.UNSUPPORTED_DUMP,
          snapshot.file().path()
              + " is a Perfetto trace, which cannot be redacted; its heap graph has no text to remove");
    }
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
    Lazy<Set<Field>> ofRules = new Lazy<>(readByRules);
    Lazy<Set<Field>> ofLayouts = new Lazy<>(() -> LayoutReads.in(snapshot));
    Lazy<KeptTexts> keptTexts = new Lazy<>(() -> new KeptTexts(snapshot));
    Parallel.all(ofRules::get, keptTexts::get, ofLayouts::get);

    Set<Field> read = new HashSet<>(ofRules.get());
    read.addAll(ofLayouts.get());
    this.numbers = read.stream().filter(this::isNumberThatMayStay).collect(toSet());
    this.counters = new KeptCounters(snapshot, read);
    this.texts = keptTexts.get();
  }

  /** The fields outside the platform and known libraries whose numbers stay, in order. */
  public List<String> applicationFields() {
    return Stream.concat(numbers.stream(), counters.holders().stream())
        .filter(field -> !KnownCode.isLibrary(field.sourceClass()))
        .map(field -> field.sourceClass() + "." + field.name())
        .distinct()
        .sorted()
        .toList();
  }

  /**
   * Writes the copy, as gzip if it {@code compresses}.
   *
   * @throws java.io.UncheckedIOException if the stream fails
   */
  public void write(OutputStream out, boolean compresses) {
    RedactionMark mark =
        new RedactionMark(
            keptIndexes(), wholeObjects(), texts.conclusions, snapshot.catalog().damage());
    CopyWriter.Editor editor = editorFor(new Redaction(mark, snapshot.classes()));
    snapshot
        .file()
        .whileUnchanged(() -> CopyWriter.write(snapshot.catalog(), mark, editor, out, compresses));
  }

  private CopyWriter.Editor editorFor(Redaction redaction) {
    RecordBlanker values = new RecordBlanker(snapshot, redaction);
    if (snapshot.damage().isEmpty()) {
      return values;
    }
    DanglingBlanker references = new DanglingBlanker(snapshot);
    return (record, end, copy) -> {
      references.edit(record, end, copy);
      values.edit(record, end, copy);
    };
  }

  /** Boxes hold everybody's numbers. And a dump that is itself a copy may lack the field. */
  private boolean isNumberThatMayStay(Field field) {
    return field.mayBeSecret()
        && snapshot.texts().formOf(field.owner()) != Texts.Form.BOX
        && !objects.isHidden(field);
  }

  private Map<Long, Set<Integer>> keptIndexes() {
    Set<Field> kept = new HashSet<>(numbers);
    PlatformFields.in(snapshot.classes()).stream()
        .filter(field -> !objects.isHidden(field))
        .forEach(kept::add);
    Map<Long, Set<Integer>> indexes = new HashMap<>();
    for (HeapClass owner : kept.stream().map(Field::owner).collect(toSet())) {
      List<Field> declared = owner.declared();
      indexes.put(
          requireNonNull(owner.record()).address(),
          IntStream.range(0, declared.size())
              .filter(index -> kept.contains(declared.get(index).declaration()))
              .boxed()
              .collect(toSet()));
    }
    return indexes;
  }

  private LongSet wholeObjects() {
    return LongOpenHashSet.toSet(
        IntStream.concat(texts.arrays.intStream(), counters.all()).mapToLong(objects::address));
  }
}
