package dev.heapql.model.values;

import dev.heapql.hprof.BasicType;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An object whose fields are read strictly: what is absent, hidden or of another type throws {@link
 * UnreadableValue}, so that no value is ever made up of defaults.
 */
record Instance(Snapshot snapshot, int id) {
  HeapClass type() {
    return objects().classOf(id);
  }

  boolean has(String name) {
    return find(name) != null;
  }

  long number(String name) {
    return value(name, Long.class);
  }

  int integer(String name) {
    return (int) number(name);
  }

  boolean isTrue(String name) {
    return value(name, Boolean.class);
  }

  Instance object(String name) {
    return new Instance(snapshot, value(name, Ref.class).id());
  }

  @Nullable Instance objectOrNull(String name) {
    return objects().bits(id, field(name)) == 0 ? null : object(name);
  }

  String string(String name) {
    Object text = snapshot.texts().value(object(name).id());
    if (text == null) {
      throw UnreadableValue.contentLost();
    }
    return text.toString();
  }

  @Nullable String stringOrNull(String name) {
    return objectOrNull(name) == null ? null : string(name);
  }

  /** The elements of an array in a field, most significant byte first. */
  ByteBuffer array(String name, BasicType elementType) {
    int array = arrayIn(name, elementType);
    if (!objects().hasElements(array)) {
      throw UnreadableValue.contentLost();
    }
    return ByteBuffer.wrap(objects().elementBytes(array, 0, objects().length(array)));
  }

  /** The objects of an array in a field, without its nulls. A null field has none. */
  List<Instance> objectsIn(String name) {
    if (objectOrNull(name) == null) {
      return List.of();
    }
    int array = arrayIn(name, BasicType.OBJECT);
    return IntStream.range(0, objects().length(array))
        .map(index -> objects().referenceAt(array, index))
        .filter(element -> element != HeapObjects.NONE)
        .mapToObj(element -> new Instance(snapshot, element))
        .toList();
  }

  private int arrayIn(String name, BasicType elementType) {
    Instance array = object(name);
    if (array.type().elementType() != elementType) {
      throw UnreadableValue.misfit();
    }
    return array.id();
  }

  private <T> T value(String name, Class<T> wanted) {
    Field field = field(name);
    if (objects().isHidden(id, field)) {
      throw UnreadableValue.contentLost();
    }
    Object value = objects().value(id, field);
    if (!wanted.isInstance(value)) {
      throw UnreadableValue.misfit();
    }
    return wanted.cast(value);
  }

  private Field field(String name) {
    Field field = find(name);
    if (field == null) {
      throw UnreadableValue.misfit();
    }
    return field;
  }

  /** From the topmost class down, as a program's subclass may have a field of the same name. */
  private @Nullable Field find(String name) {
    List<Field> fields = objects().hasInstanceFields(id) ? type().fields() : List.of();
    for (int i = fields.size() - 1; i >= 0; i--) {
      if (fields.get(i).name().equals(name)) {
        return fields.get(i);
      }
    }
    return null;
  }

  private HeapObjects objects() {
    return snapshot.objects();
  }
}
