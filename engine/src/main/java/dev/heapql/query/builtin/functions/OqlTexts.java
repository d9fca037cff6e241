package dev.heapql.query.builtin.functions;

import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PerClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.NamedField;
import dev.heapql.model.text.Texts;
import dev.heapql.query.context.ClassDoubt;
import dev.heapql.query.context.Context;
import dev.heapql.query.types.Values;
import dev.heapql.work.Lazy;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Values as text, in the forms that MAT gives them. */
public final class OqlTexts {
  private static final int LONGEST_DISPLAYED = 256;

  /** An AtomicReference may hold itself. */
  private static final int MOST_REFERENCES_FOLLOWED = 8;

  private static final String ATOMIC = "java.util.concurrent.atomic.Atomic";

  private static final ClassDoubt NO_TEXT =
      new ClassDoubt(
          "toString() knows no text for %s, and gives an empty one",
          "Read a field, or use to_text() for the class and address.");

  private final Context context;
  private final Lazy<PerClass<Resolver>> resolvers = new Lazy<>(this::resolvers);

  /** Reads the text of the objects of one class, as far as so many characters. */
  private interface Resolver {
    @Nullable String text(int id, int most);
  }

  public OqlTexts(Context context) {
    this.context = context;
  }

  /** OQL's {@code toString}, which never gives null. */
  public String of(@Nullable Object value) {
    int id = Values.id(value);
    if (id == HeapObjects.NONE) {
      return context.values().show(value);
    }
    String text = resolve(id, Texts.MAX_CHARS);
    if (text != null) {
      return text;
    }
    HeapClass type = context.objects().classOf(id);
    if (context.snapshot().texts().formOf(type) == Texts.Form.OTHER
        && !type.isA(ATOMIC + "Reference")) {
      context.doubt(NO_TEXT, type);
    }
    return "";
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
    return context.objects().asClass(id) != null ? null : resolve(id, most);
  }

  private @Nullable String resolve(int id, int most) {
    return id == HeapObjects.NONE
        ? null
        : resolvers.get().of(context.objects().classOf(id)).text(id, most);
  }

  private PerClass<Resolver> resolvers() {
    return context.snapshot().classes().table(this::resolverOf);
  }

  private Resolver resolverOf(HeapClass type) {
    NamedField value = context.objects().field("value");
    if (type.isA(ATOMIC + "Integer") || type.isA(ATOMIC + "Long")) {
      return (id, most) -> Objects.toString(value.value(id), null);
    }
    if (type.isA(ATOMIC + "Boolean")) {
      return (id, most) -> String.valueOf(value.isTrue(id));
    }
    if (type.isA(ATOMIC + "Reference")) {
      return this::referent;
    }
    if (type.isA("java.lang.ThreadGroup")) {
      return (id, most) -> part(id, "name");
    }
    if (type.isA("java.io.File")) {
      return (id, most) -> part(id, "path");
    }
    if (type.isA("java.net.URL")) {
      return (id, most) -> uri(id, "protocol", "ref");
    }
    if (type.isA("java.net.URI")) {
      // The whole text is kept only if the URI was parsed from it, or has been asked for it.
      return (id, most) ->
          Objects.requireNonNullElseGet(part(id, "string"), () -> uri(id, "scheme", "fragment"));
    }
    return context.values()::textOf;
  }

  private @Nullable String referent(int reference, int most) {
    HeapObjects objects = context.objects();
    int held = reference;
    for (int followed = 0; followed < MOST_REFERENCES_FOLLOWED; followed++) {
      held = objects.field("value").reference(held);
      if (held == HeapObjects.NONE || !objects.classOf(held).isA(ATOMIC + "Reference")) {
        return resolve(held, most);
      }
    }
    return null;
  }

  private String uri(int id, String schemeField, String fragmentField) {
    String hierarchical =
        marked("//", part(id, "authority"), "")
            + marked("", part(id, "path"), "")
            + marked("?", part(id, "query"), "");
    return marked("", part(id, schemeField), ":")
        + (hierarchical.isEmpty() ? marked("", part(id, "schemeSpecificPart"), "") : hierarchical)
        + marked("#", part(id, fragmentField), "");
  }

  private @Nullable String part(int id, String field) {
    return context.values().text(context.objects().field(field).value(id));
  }

  private static String marked(String before, @Nullable String part, String after) {
    return part == null ? "" : before + part + after;
  }
}
