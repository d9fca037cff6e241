package dev.heapql.model.collections;

import static dev.heapql.model.objects.HeapObjects.NONE;

import dev.heapql.hprof.BasicType;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.Field;
import dev.heapql.model.collections.Containers.Entry;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.NamedField;
import dev.heapql.model.objects.Ref;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Reads the nodes and arrays inside collections, whatever damage has put in their place. */
final class InternalsReader {
  final Snapshot snapshot;
  final HeapObjects objects;
  final NamedField key;
  final NamedField value;
  final NamedField next;

  /** The fields that the platform's layouts have looked up so far. */
  final Queue<Field> members = new ConcurrentLinkedQueue<>();

  /** The sentinels that collections store in place of null. */
  private final Set<Object> nullSentinels = new HashSet<>();

  InternalsReader(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
    this.key = objects.field(InternalTypes.KEY_FIELDS.toArray(String[]::new));
    this.value = objects.field(InternalTypes.VALUE_FIELDS.toArray(String[]::new));
    this.next = objects.field("next", "mNext");
    addNullSentinel("java.util.WeakHashMap", "NULL_KEY");
    addNullSentinel("java.util.IdentityHashMap", "NULL_KEY");
    addNullSentinel("java.util.IdentityHashMap", "NULL_OBJECT");
    addNullSentinel("java.util.EnumMap", "NULL");
  }

  Entry entry(int node) {
    return new Entry(unmask(key.value(node)), value.value(node));
  }

  static Entry element(@Nullable Object value) {
    return new Entry(null, value);
  }

  @Nullable Object unmask(@Nullable Object stored) {
    return nullSentinels.contains(stored) ? null : stored;
  }

  /** The length of an array, or 0 for anything else. */
  int length(int array) {
    return isArray(array) ? objects.length(array) : 0;
  }

  boolean isArray(int id) {
    return id != NONE && objects.classOf(id).isArray();
  }

  /** The length of an array of objects, or 0 for anything else. */
  int tableLength(int array) {
    boolean table = array != NONE && objects.classOf(array).elementType() == BasicType.OBJECT;
    return table ? objects.length(array) : 0;
  }

  private void addNullSentinel(String className, String field) {
    if (objects.staticValue(className, field) instanceof Ref mask) {
      nullSentinels.add(mask);
    }
  }
}
