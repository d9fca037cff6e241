package dev.heapql.model.collections;

import dev.heapql.hprof.BasicType;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.NamedField;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fields that a layout needs in one class. They are looked up from the collection class
 * that it extends, so a subclass with a {@code size} of its own does not mislead.
 */
final class LayoutFields {
  final InternalsReader reader;
  private final HeapClass type;
  private final HeapClass collection;
  private boolean complete = true;

  /** A field of the collection. If it is absent, it reads as null or 0. */
  record Member(HeapObjects objects, @Nullable Field field) {
    boolean exists() {
      return field != null;
    }

    int reference(int id) {
      return field == null ? HeapObjects.NONE : objects.reference(id, field);
    }

    @Nullable Object value(int id) {
      return field == null ? null : objects.value(id, field);
    }

    /** The number in the field, or in the AtomicInteger that it refers to; -1 if that has none. */
    long number(int id) {
      if (field == null) {
        return 0;
      }
      return field.type() == BasicType.OBJECT
          ? objects.field("value").number(reference(id), -1)
          : objects.bits(id, field);
    }

    /** Whether the number is from 0 to a limit, as an index or a size must be. */
    boolean isAtMost(int id, long limit) {
      long number = number(id);
      return number >= 0 && number <= limit;
    }
  }

  LayoutFields(InternalsReader reader, HeapClass type, HeapClass collection) {
    this.reader = reader;
    this.type = type;
    this.collection = collection;
  }

  /** The field with the first of some spellings, as in {@code "size|count"}, that is there. */
  Member optional(String spellings) {
    List<Field> all = type.fields();
    List<Field> inherited = all.subList(all.size() - collection.fields().size(), all.size());
    for (String spelling : spellings.split("\\|", -1)) {
      for (Field field : inherited) {
        if (field.name().equals(spelling)) {
          reader.members.add(field);
          // A copy that was redacted under other names has zeros here.
          complete &= !reader.objects.isHidden(field);
          return new Member(reader.objects, field);
        }
      }
    }
    return new Member(reader.objects, null);
  }

  /** As {@link #optional}, but without it the layout does not fit. */
  Member required(String spellings) {
    Member member = optional(spellings);
    complete &= member.exists();
    return member;
  }

  /** As {@link #required}, but a heap graph may lack it. The layout must then go by references. */
  Member size(String spellings) {
    return reader.snapshot.isHeapGraph() ? optional(spellings) : required(spellings);
  }

  /**
   * As {@link #optional}. A heap graph does not tell whether the class has it, and does not fit.
   */
  Member optionalFlag(String spellings) {
    return reader.snapshot.isHeapGraph() ? required(spellings) : optional(spellings);
  }

  void require(boolean fits) {
    complete &= fits;
  }

  /** The layout does not fit unless the nodes that the collection class declares have these. */
  void requireInNodes(NamedField... fields) {
    for (String name : InternalTypes.NODE_NAMES) {
      for (HeapClass node : reader.snapshot.classes().named(collection.name() + "$" + name)) {
        complete &=
            reader.objects.count(node) == 0
                || Arrays.stream(fields).allMatch(field -> field.isIn(node));
      }
    }
  }

  @Nullable Object staticValue(String name) {
    Field field = collection.staticField(name);
    return field == null ? null : reader.objects.value(HeapObjects.NONE, field);
  }

  boolean hasAllRequired() {
    return complete;
  }
}
