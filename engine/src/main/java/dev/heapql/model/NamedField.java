package dev.heapql.model;

import dev.heapql.hprof.BasicType;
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
    long[] values = new long[ids.length];
    boolean[] isReference = new boolean[ids.length];
    int count = 0;
    for (int id : ids) {
      Field field = in(id);
      if (field != null) {
        isReference[count] = field.type() == BasicType.OBJECT;
        values[count++] = objects.offsetOf(id, field);
      }
    }
    for (int i = 0; i < count; i++) {
      values[i] = objects.bitsAt(values[i], isReference[i] ? BasicType.OBJECT : BasicType.BYTE);
    }
    int[] targets = new int[count];
    int found = 0;
    for (int i = 0; i < count; i++) {
      targets[found] = isReference[i] ? objects.idOf(values[i]) : HeapObjects.NONE;
      found += targets[found] == HeapObjects.NONE ? 0 : 1;
    }
    return Arrays.copyOf(targets, found);
  }

  /** A whole number, or a boolean as 0 or 1. */
  public long number(int id, long ifAbsent) {
    Field field = in(id);
    return field == null || field.type() == BasicType.OBJECT ? ifAbsent : objects.bits(id, field);
  }

  public boolean isTrue(int id) {
    return number(id, 0) != 0;
  }

  private @Nullable Field in(int id) {
    if (id == HeapObjects.NONE) {
      return null;
    }
    long entry = objects.entry(id);
    return ObjectEntry.isClass(entry) ? null : fields.of(objects.classIn(entry)).orElse(null);
  }
}
