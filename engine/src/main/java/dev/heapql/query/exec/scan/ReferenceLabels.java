package dev.heapql.query.exec.scan;

import static java.util.Objects.requireNonNull;

import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PerClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.ObjectEntry;
import dev.heapql.model.references.Link;
import dev.heapql.model.references.References;
import dev.heapql.query.vector.CodedVector;
import dev.heapql.query.vector.Dictionary;
import dev.heapql.query.vector.RowNumbers;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntUnaryOperator;

/**
 * Codes for the labels of references. A field's name has its number in a list, from 0 up. Any other
 * label has a negative code, made from its slot.
 */
final class ReferenceLabels implements Dictionary {
  /** Keeps the codes of slots below that of null, whatever the sign of the slot. */
  private static final int CODE_OF_SLOT_0 = CodedVector.NULL - 1 + References.LOWEST_SLOT;

  private static final int[] NO_FIELDS = {};

  private final HeapObjects objects;
  private final References references;
  private final PerClass<int[]> codesOfFields;
  private final Map<String, Integer> codesByName = new HashMap<>();
  private final List<String> names = new CopyOnWriteArrayList<>();

  private ReferenceLabels(Snapshot snapshot) {
    this.objects = snapshot.objects();
    this.references = snapshot.references();
    this.codesOfFields =
        snapshot
            .classes()
            .table(type -> references.fieldsOf(type).stream().mapToInt(this::codeOf).toArray());
  }

  static ReferenceLabels of(Snapshot snapshot) {
    return snapshot.part(ReferenceLabels.class, ReferenceLabels::new);
  }

  @Override
  public Object valueOf(int code) {
    return code >= 0 ? names.get(code) : Link.labelOf(CODE_OF_SLOT_0 - code);
  }

  int codeOf(int source, int slot) {
    HeapClass type = objects.classOf(source);
    if (slot < 0 || type.isArray()) {
      return CODE_OF_SLOT_0 - slot;
    }
    return objects.hasInstanceFields(source)
        ? codesOfFields.of(type)[slot]
        : codeOf(requireNonNull(references.fieldAt(source, slot)));
  }

  /**
   * Adds the codes of an object's references, of which it has so many besides that to its class.
   */
  void addCodes(int source, int count, IntArrayList codes) {
    int first = codes.size();
    int[] ofFields = codesOfFieldsIn(source);
    if (count == ofFields.length && references.hasOnlyFields(source)) {
      // None is null, so the dump need not tell which.
      for (int code : ofFields) {
        codes.add(code);
      }
      return;
    }
    references.addSlots(source, count, codes);
    int[] slots = codes.elements();
    for (int i = first; i < codes.size(); i++) {
      slots[i] =
          slots[i] >= 0 && slots[i] < ofFields.length
              ? ofFields[slots[i]]
              : codeOf(source, slots[i]);
    }
  }

  /** Fetches the records that {@link #addCodes} will read, so that their cache misses overlap. */
  void prefetch(int[] sources, IntUnaryOperator countOf) {
    int[] read =
        RowNumbers.pick(
            sources,
            RowNumbers.where(
                sources.length,
                i -> {
                  int count = countOf.applyAsInt(sources[i]);
                  return count > 0 && count != codesOfFieldsIn(sources[i]).length;
                }));
    objects.prefetcher().prefetch(read);
  }

  private int[] codesOfFieldsIn(int source) {
    long entry = objects.entry(source);
    return ObjectEntry.isClass(entry) ? NO_FIELDS : codesOfFields.of(objects.classIn(entry));
  }

  private synchronized int codeOf(Field field) {
    Integer known = codesByName.putIfAbsent(field.name(), names.size());
    if (known == null) {
      names.add(field.name());
    }
    return known == null ? names.size() - 1 : known;
  }
}
