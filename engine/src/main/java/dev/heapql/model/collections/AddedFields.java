package dev.heapql.model.collections;

import dev.heapql.hprof.BasicType;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.text.Texts;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The references that a subclass adds to a known collection class. A dump has no code, so it does
 * not say whether the subclass overrides {@code size()} and keeps its elements there. It may if
 * they lead to more elements than the inherited storage has.
 */
final class AddedFields {
  /** Far enough for a field that has a cache, which has a map. */
  private static final int MAX_DEPTH = 2;

  private final Snapshot snapshot;
  private final HeapObjects objects;
  private final List<Field> fields;

  /** How many elements an object has in the storage of its known class. */
  interface Sizes {
    /** Empty if the object is no collection, and -1 if it is one that cannot be read. */
    OptionalLong of(int id);
  }

  private AddedFields(Snapshot snapshot, List<Field> fields) {
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
    this.fields = fields;
  }

  /**
   * Null if there are none. The JDK's own subclasses keep their elements where they inherit, as do
   * those that are trusted to.
   */
  static @Nullable AddedFields of(
      Snapshot snapshot, HeapClass type, HeapClass known, Predicate<HeapClass> isTrusted) {
    List<Field> added =
        type.fields().subList(0, type.fields().size() - known.fields().size()).stream()
            .filter(field -> field.type() == BasicType.OBJECT && !isOfJdk(field.owner()))
            .filter(field -> !isTrusted.test(field.owner()))
            .toList();
    return added.isEmpty() ? null : new AddedFields(snapshot, added);
  }

  boolean mayHoldElements(int id, long inheritedSize, Sizes sizes) {
    for (Field field : fields) {
      // The instance around an inner class, such as an anonymous LRU map, has collections of its
      // own.
      boolean outer = field.name().startsWith("this$");
      if (outer && inheritedSize > 0) {
        continue;
      }
      int reach = outer || inheritedSize > 0 ? 0 : MAX_DEPTH;
      if (leadsToMore(objects.reference(id, field), inheritedSize, reach, sizes)) {
        return true;
      }
    }
    return false;
  }

  private boolean leadsToMore(int id, long inheritedSize, int reach, Sizes sizes) {
    if (id == HeapObjects.NONE || !objects.hasInstanceFields(id)) {
      return false;
    }
    OptionalLong size = sizes.of(id);
    if (size.isPresent()) {
      return size.getAsLong() < 0 || size.getAsLong() > inheritedSize;
    }
    HeapClass type = objects.classOf(id);
    if (reach == 0 || snapshot.texts().formOf(type) != Texts.Form.OTHER) {
      return false;
    }
    return type.fields().stream()
        .mapToInt(field -> objects.reference(id, field))
        .anyMatch(
            next -> isLinkedNode(next, type) || leadsToMore(next, inheritedSize, reach - 1, sizes));
  }

  private boolean isLinkedNode(int next, HeapClass previous) {
    return next != HeapObjects.NONE && objects.classOf(next).equals(previous);
  }

  private static boolean isOfJdk(HeapClass type) {
    return Stream.of("java.", "javax.", "jdk.", "sun.").anyMatch(type.name()::startsWith);
  }
}
