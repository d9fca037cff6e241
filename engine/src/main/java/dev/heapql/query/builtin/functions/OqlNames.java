package dev.heapql.query.builtin.functions;

import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.text.Texts;
import dev.heapql.query.context.ClassDoubt;
import dev.heapql.query.context.Context;
import dev.heapql.query.types.Values;
import org.jspecify.annotations.Nullable;

/** The names that MAT gives to objects. */
public final class OqlNames {
  private static final int LONGEST_DISPLAYED = 256;

  private static final ClassDoubt NO_TEXT =
      new ClassDoubt(
          "toString() knows no text for %s, and gives an empty one",
          "Read a field, use json(x) for all of them, or write 'define text on Class = …'.");

  private final Context context;

  public OqlNames(Context context) {
    this.context = context;
  }

  /** OQL's {@code toString}, which never gives null. */
  public String of(@Nullable Object value) {
    int id = Values.id(value);
    if (id == HeapObjects.NONE) {
      return context.values().show(value);
    }
    String text = context.values().textOf(id);
    HeapClass type = context.objects().classOf(id);
    if (text == null && !context.values().hasText(type)) {
      context.doubt(NO_TEXT, type);
    }
    return text == null ? "" : text;
  }

  /** As in {@code class java.lang.Integer @ 0x7b0} and {@code char[5] @ 0x7c8}. */
  String technicalName(int id) {
    HeapObjects objects = context.objects();
    HeapClass represented = objects.asClass(id);
    String name = represented == null ? objects.classOf(id).name() : "class " + represented.name();
    if (objects.classOf(id).isArray()) {
      name = new StringBuilder(name).insert(name.indexOf('[') + 1, objects.length(id)).toString();
    }
    return name + " @ 0x" + Long.toHexString(objects.address(id));
  }

  @Nullable String specificName(int id) {
    return specificName(id, Texts.MAX_CHARS);
  }

  String displayName(int id) {
    String label = specificName(id, LONGEST_DISPLAYED + 1);
    if (label == null) {
      return technicalName(id);
    }
    boolean cut = label.length() > LONGEST_DISPLAYED;
    return technicalName(id) + "  " + (cut ? label.substring(0, LONGEST_DISPLAYED) + "..." : label);
  }

  private @Nullable String specificName(int id, int most) {
    return context.objects().asClass(id) != null ? null : context.values().textOf(id, most);
  }
}
