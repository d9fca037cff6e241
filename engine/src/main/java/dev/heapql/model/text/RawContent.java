package dev.heapql.model.text;

import dev.heapql.hprof.BasicType;
import dev.heapql.hprof.Hprof;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.NamedField;
import dev.heapql.store.LongColumn;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.HashCommon;

/**
 * A flyweight for the content of a String or a primitive array, where it lies in the dump. One is
 * moved from object to object, so that a scan neither decodes nor allocates. It serves one thread.
 */
public final class RawContent {
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  private final Hprof hprof;
  private final HeapObjects objects;
  private final Texts texts;
  private final NamedField value;
  private final NamedField coder;
  private final NamedField offset;
  private final NamedField count;

  private int array;
  private long start;
  private long length;
  private boolean whole;
  private int width;

  /** Tells apart equal bytes that mean different things: the classes, and a String's coder. */
  private long meaning;

  public RawContent(Snapshot snapshot) {
    this.hprof = snapshot.catalog().hprof();
    this.objects = snapshot.objects();
    this.texts = snapshot.texts();
    this.value = objects.field("value");
    this.coder = objects.field("coder");
    this.offset = objects.field("offset");
    this.count = objects.field("count");
  }

  /** Moves to an object, and tells whether the dump has its content. */
  public boolean moveTo(int id) {
    boolean string = texts.formOf(objects.classOf(id)) == Texts.Form.STRING;
    array = string ? value.reference(id) : id;
    BasicType element = array == HeapObjects.NONE ? null : objects.classOf(array).elementType();
    if (element == null || element == BasicType.OBJECT || !objects.hasElements(array)) {
      return false;
    }
    long elements = objects.length(array);
    long first = string ? offset.number(id, -1) : -1;
    long used = first < 0 ? elements : count.number(id, elements);
    if (used < 0 || first + used > elements) {
      return false;
    }
    width = element.width(hprof.idSize());
    start = hprof.primitiveArrayElements(objects.record(array)) + Math.max(0, first) * width;
    length = used * width;
    whole = used == elements;
    meaning =
        LongColumn.pair(objects.classIndex(array), string ? 1 + (int) coder.number(id, 0) : 0);
    return true;
  }

  /** The array that has the content: a String's, or the object itself. */
  public int array() {
    return array;
  }

  /** False for a String that uses only part of its array, as substrings once did. */
  public boolean fillsArray() {
    return whole;
  }

  public long hash(long seed) {
    long hash = (seed + meaning) * MULTIPLIER + length;
    for (long at = 0; at < length; at += Long.BYTES) {
      hash = (hash ^ word(at)) * MULTIPLIER;
      hash ^= hash >>> Integer.SIZE;
    }
    return HashCommon.murmurHash3(hash);
  }

  public boolean isSameAs(RawContent other) {
    if (meaning != other.meaning || length != other.length) {
      return false;
    }
    for (long at = 0; at < length; at += Long.BYTES) {
      if (word(at) != other.word(at)) {
        return false;
      }
    }
    return true;
  }

  /** The next eight bytes, or as many as are left. Those are read with what lies before them. */
  private long word(long at) {
    Job.checkpoint(at / Long.BYTES + 1);
    return hprof.value(start + Math.min(at, length - Long.BYTES), BasicType.LONG) & maskAt(at);
  }

  private long maskAt(long at) {
    long missing = Math.max(0, at + Long.BYTES - length);
    return -1L >>> (missing * Byte.SIZE);
  }
}
