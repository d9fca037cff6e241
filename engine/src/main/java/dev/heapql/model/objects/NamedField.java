package dev.heapql.model.objects;

import dev.heapql.hprof.BasicType;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PerClass;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads a field by name from objects of any class. It takes {@link HeapObjects#NONE} and objects
 * that lack the field, so that reads can be chained over dumps that are odd, obfuscated or damaged.
 */
public final class NamedField {
  private final HeapObjects objects;
  private final PerClass<Optional<Field>> fields;

  NamedField(HeapObjects objects, Classes classes, String... spellings) {
    this.objects = objects;
    this.fields =
        classes.table(
            type -> Arrays.stream(spellings).map(type::field).filter(Objects::nonNull).findFirst());
  }

  public boolean isIn(HeapClass type) {
    return fields.of(type).isPresent();
  }

  public boolean isIn(int id) {
    return in(id) != null;
  }

  public @Nullable Object value(int id) {
    Field field = in(id);
    return field == null ? null : objects.value(id, field);
  }

  public int reference(int id) {
    Field field = in(id);
    return field == null ? HeapObjects.NONE : objects.reference(id, field);
  }

  /**
   * Reads the field of many objects, and returns the objects that it refers to. Each step has a
   * loop of its own, so that its cache misses overlap.
   */
  public int[] follow(int[] ids) {
    long[] entries = objects.entries(ids);
    long[] offsets = new long[ids.length];
    // References fill the array from its start, and primitives from its end.
    int references = 0;
    int primitivesFrom = offsets.length;
    for (long entry : entries) {
      Field field = inEntry(entry);
      if (field != null) {
        int index = field.type() == BasicType.OBJECT ? references++ : --primitivesFrom;
        offsets[index] = objects.offsetIn(entry, field);
      }
    }
    objects.prefetcher().prefetchValues(offsets, 0, references);
    objects.prefetcher().prefetchValues(offsets, primitivesFrom, offsets.length);
    return objects.referencesAt(offsets, references);
  }

  /** A whole number, or a boolean as 0 or 1. One that a redacted copy lacks counts as absent. */
  public long number(int id, long ifAbsent) {
    Field field = in(id);
    return field == null || field.type() == BasicType.OBJECT || objects.isRemoved(id, field)
        ? ifAbsent
        : objects.bits(id, field);
  }

  public boolean isTrue(int id) {
    return number(id, 0) != 0;
  }

  private @Nullable Field in(int id) {
    return id == HeapObjects.NONE ? null : inEntry(objects.entry(id));
  }

  private @Nullable Field inEntry(long entry) {
    return ObjectEntry.isClass(entry) ? null : fields.of(objects.classIn(entry)).orElse(null);
  }
}
