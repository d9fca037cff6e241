package dev.heapql.model.objects;

import static java.util.stream.Collectors.toSet;

import dev.heapql.hprof.ClassRecord;
import dev.heapql.hprof.RedactionMark;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PerClass;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** What a redacted copy has and lacks. Its writer and its readers both go by this. */
public final class Redaction {
  private final RedactionMark mark;
  private final PerClass<Set<Field>> keptFields;

  public Redaction(RedactionMark mark, Classes classes) {
    this.mark = mark;
    this.keptFields = classes.table(this::findKeptFields);
  }

  /** The name of the conclusion that is the harmless part of a thread's name. */
  public static String nameOfThread(long address) {
    return "thread-" + Long.toHexString(address);
  }

  /** Whether a field is zero in all objects but those that are {@linkplain #isWhole whole}. */
  public boolean removes(Field field) {
    return field.mayBeSecret() && !keptFields.of(field.owner()).contains(field.declaration());
  }

  /** Whether an array has its elements, or an instance all its fields. */
  public boolean isWhole(long address) {
    return mark.objects().contains(address);
  }

  public Optional<String> conclusion(String name) {
    return Optional.ofNullable(mark.conclusions().get(name));
  }

  private Set<Field> findKeptFields(HeapClass type) {
    ClassRecord record = type.record();
    Set<Integer> indexes =
        record == null ? Set.of() : mark.fields().getOrDefault(record.address(), Set.of());
    List<Field> declared = type.declared();
    return IntStream.range(0, declared.size())
        .filter(indexes::contains)
        .mapToObj(index -> declared.get(index).declaration())
        .collect(toSet());
  }
}
