package dev.heapql.query.types;

import dev.heapql.model.DeclaredOrder;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PerClass;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.values.Composite;
import dev.heapql.query.context.Context;
import dev.heapql.query.memory.MemoryLimits;
import dev.heapql.work.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Gives records the text and the equality that Java generates for them. */
final class Records {
  /** A component's text is cut here, as a record may hold a document or the whole heap. */
  private static final int LONGEST_COMPONENT = 2_000;

  private final Context context;
  private final PerClass<List<Field>> components;

  Records(Context context) {
    this.context = context;
    Snapshot snapshot = context.snapshot();
    this.components = snapshot.classes().table(type -> DeclaredOrder.fieldsOf(type, snapshot));
  }

  /** The second is what Android's build tools put in the place of the first. */
  static boolean isRecord(HeapClass type) {
    return type.isA("java.lang.Record") || type.isA("com.android.tools.r8.RecordTag");
  }

  /** As in {@code Point[x=1, y=2]}. */
  String textOf(int id) {
    HeapClass type = context.objects().classOf(id);
    String name = type.simpleName().replaceFirst(".*\\$\\d*(?=.)", "");
    StringJoiner text = new StringJoiner(", ", name + "[", "]");
    for (Field field : components.of(type)) {
      text.add(field.name() + "=" + textOfPart(context.values().fieldOf(id, field)));
    }
    return text.toString();
  }

  Composite keyOf(int id) {
    HeapClass type = context.objects().classOf(id);
    List<@Nullable Object> parts = new ArrayList<>();
    parts.add(type.name());
    for (Field field : components.of(type)) {
      parts.add(keyOfPart(context.values().fieldOf(id, field)));
    }
    return new Composite(Composite.Kind.RECORD, parts, "");
  }

  private String textOfPart(@Nullable Object value) {
    String text;
    if (value instanceof Ref ref && isCollection(ref)) {
      text = Nesting.read(() -> textOfCollection(ref.id()), () -> "…");
    } else if (value instanceof Ref ref && !context.objects().classOf(ref.id()).isArray()) {
      text = context.values().textOf(ref.id(), LONGEST_COMPONENT + 1);
    } else {
      text = null;
    }
    return cut(text != null ? text : context.values().show(value));
  }

  private String textOfCollection(int id) {
    boolean isMap = kindOf(id) == Containers.Kind.MAP;
    StringJoiner text = isMap ? new StringJoiner(", ", "{", "}") : new StringJoiner(", ", "[", "]");
    Iterator<?> items = itemsOf(id).iterator();
    while (items.hasNext() && text.length() <= LONGEST_COMPONENT) {
      Object item = items.next();
      text.add(
          item instanceof Containers.Entry entry
              ? textOfPart(entry.key()) + "=" + textOfPart(entry.value())
              : textOfPart(item));
    }
    return text.toString();
  }

  private @Nullable Object keyOfPart(@Nullable Object value) {
    if (value instanceof Containers.Entry entry) {
      return group(Arrays.asList(keyOfPart(entry.key()), keyOfPart(entry.value())));
    }
    if (value instanceof Ref ref && isCollection(ref)) {
      return Nesting.<Object>read(() -> keyOfCollection(ref.id()), () -> ref);
    }
    return context.values().keyOrNull(value);
  }

  /** Sets and maps are equal in whatever order they keep their elements. */
  private Composite keyOfCollection(int id) {
    List<@Nullable Object> keys = new ArrayList<>();
    for (Object item : itemsOf(id)) {
      MemoryLimits.checkObjects(keys.size());
      Job.checkpoint(keys.size());
      keys.add(keyOfPart(item));
    }
    if (kindOf(id) == Containers.Kind.SET || kindOf(id) == Containers.Kind.MAP) {
      keys.sort(Comparator.nullsLast(ValueOrder::compare));
    }
    return group(keys);
  }

  private static Composite group(List<@Nullable Object> keys) {
    return new Composite(Composite.Kind.RECORD, keys, "");
  }

  /** As in Java, an array goes by identity. */
  private boolean isCollection(Ref ref) {
    Containers.Kind kind = kindOf(ref.id());
    return kind != Containers.Kind.NONE
        && kind != Containers.Kind.ARRAY
        && containers().isReadable(ref.id());
  }

  private Iterable<?> itemsOf(int id) {
    boolean isMap = kindOf(id) == Containers.Kind.MAP;
    containers().lostArrayOf(id, isMap).ifPresent(context.values()::doubtLostContent);
    return isMap ? containers().entries(id) : containers().elements(id);
  }

  private Containers.Kind kindOf(int id) {
    return containers().kindOf(context.objects().classOf(id));
  }

  private Containers containers() {
    return Containers.of(context.snapshot());
  }

  private static String cut(String text) {
    return text.length() <= LONGEST_COMPONENT ? text : text.substring(0, LONGEST_COMPONENT) + "…";
  }
}
