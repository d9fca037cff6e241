package dev.heapql.model.text;

import dev.heapql.hprof.BasicType;
import dev.heapql.hprof.Hprof;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.ContentState;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.ObjectEntry;
import org.jspecify.annotations.Nullable;

/**
 * Finds the characters of many Strings at once. Each step has a loop of its own, so that its cache
 * misses overlap.
 */
public final class StringSlicer {
  private final Hprof hprof;
  private final HeapObjects objects;
  private final @Nullable HeapClass string;
  private final @Nullable Field value;
  private final @Nullable Field coder;

  private StringSlicer(Snapshot snapshot) {
    this.hprof = snapshot.catalog().hprof();
    this.objects = snapshot.objects();
    // Strings that have an offset may share part of an array, and are left to Texts.
    HeapClass type =
        snapshot.classes().named("java.lang.String").stream()
            .filter(named -> named.field("offset") == null)
            .findFirst()
            .orElse(null);
    Field array = type == null ? null : type.field("value");
    boolean isReadable =
        array != null
            && array.type() == BasicType.OBJECT
            && objects.contentState() == ContentState.PRESENT;
    this.string = isReadable ? type : null;
    this.value = array;
    this.coder = type == null ? null : type.field("coder");
  }

  public static StringSlicer of(Snapshot snapshot) {
    return snapshot.part(StringSlicer.class, StringSlicer::new);
  }

  /** Whether this is the class of Strings, in a dump that has their contents. */
  public boolean slices(HeapClass type) {
    return type.equals(string);
  }

  /** Whether an object is of the class that it can slice. */
  public boolean isString(int id) {
    return string != null && id != HeapObjects.NONE && objects.classIndex(id) == string.index();
  }

  /** A slice for each of these objects that is a String of Latin-1 bytes. Ids may be NONE. */
  public Latin1Slices slice(int[] ids) {
    long[] offsets = new long[ids.length];
    int[] lengths = new int[ids.length];
    findFields(ids, offsets);
    hprof.prefetchValues(offsets, 0, offsets.length);
    readArrayAddresses(offsets);
    for (int i = 0; i < ids.length; i++) {
      lengths[i] = objects.idOf(offsets[i]);
    }
    findElements(lengths, offsets);
    return new Latin1Slices(hprof, offsets, lengths);
  }

  /** Sets where the fields of each String start, and 0 for other objects. */
  private void findFields(int[] ids, long[] offsets) {
    for (int i = 0; i < ids.length; i++) {
      offsets[i] = objects.entry(Math.max(0, ids[i]));
    }
    int stringClass = string == null ? -1 : string.index();
    for (int i = 0; i < ids.length; i++) {
      long entry = offsets[i];
      boolean isString =
          ids[i] != HeapObjects.NONE
              && ObjectEntry.classIndex(entry) == stringClass
              && !ObjectEntry.isClass(entry);
      offsets[i] = isString ? hprof.instanceFields(ObjectEntry.record(entry)) : 0;
    }
  }

  /** Replaces each by the address of the String's array, or by 0 if it is not in Latin-1. */
  private void readArrayAddresses(long[] offsets) {
    for (int i = 0; value != null && i < offsets.length; i++) {
      long fields = offsets[i];
      boolean isLatin1 = fields != 0 && (coder == null || hprof.u1(fields + coder.position()) == 0);
      offsets[i] = isLatin1 ? hprof.id(fields + value.position()) : 0;
    }
  }

  /** Replaces the id of each array by its length, and sets where its elements start. */
  private void findElements(int[] arrays, long[] offsets) {
    for (int i = 0; i < arrays.length; i++) {
      offsets[i] = objects.entry(Math.max(0, arrays[i]));
    }
    hprof.prefetch(i -> ObjectEntry.record(offsets[i]), 0, arrays.length);
    for (int i = 0; i < arrays.length; i++) {
      long entry = offsets[i];
      boolean hasBytes =
          arrays[i] != HeapObjects.NONE
              && !ObjectEntry.isClass(entry)
              && objects.classIn(entry).elementType() == BasicType.BYTE
              && hprof.hasElements(ObjectEntry.record(entry));
      arrays[i] = hasBytes ? objects.lengthIn(entry) : Latin1Slices.NO_SLICE;
      offsets[i] = hprof.primitiveArrayElements(ObjectEntry.record(entry));
    }
  }
}
