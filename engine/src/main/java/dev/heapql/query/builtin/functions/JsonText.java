package dev.heapql.query.builtin.functions;

import dev.heapql.ErrorCode;
import dev.heapql.hprof.BasicType;
import dev.heapql.model.DeclaredOrder;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.values.Composite;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.catalog.Doc;
import dev.heapql.query.catalog.FunctionDef;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Term;
import dev.heapql.query.memory.MemoryLimits;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.ValueTypes;
import dev.heapql.query.types.Values;
import dev.heapql.work.Job;
import dev.heapql.work.QueryError;
import java.util.Collection;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes a value, and what it refers to, as JSON. One is used for one value. */
public final class JsonText {
  /** How many levels of objects and collections are written, unless a query says. */
  public static final int USUAL_DEPTH = 4;

  /** Each level takes frames of the Java stack. */
  public static final int MOST_DEPTH = 100;

  /** Objects that share their children can make the text exponentially long. */
  private static final int MOST_CHARACTERS = 100_000_000;

  private final Context context;
  private final Values values;
  private final Contents contents;
  private final StringBuilder json = new StringBuilder();

  /** The objects that are being written, so that a cycle ends. */
  private final Set<Ref> open = new HashSet<>();

  private long steps;

  private JsonText(Context context, Contents contents) {
    this.context = context;
    this.values = context.values();
    this.contents = contents;
  }

  /** Below the depth, and where it would contain itself, an object is its class and address. */
  public static String of(@Nullable Object value, int depth, Context context, Contents contents) {
    JsonText writer = new JsonText(context, contents);
    writer.write(value, depth);
    return writer.json.toString();
  }

  static FunctionDef function() {
    return new FunctionDef(
        new Doc(
            "json(value[, depth])",
            "An object's fields, or a collection's content, as JSON: 4 levels deep, unless told.",
            "select json(o, 2) from Order o limit 1"),
        arguments -> {
          Context context = arguments.context();
          Contents contents = new Contents(context, arguments.span(0));
          int depth = arguments.has(1) ? depthIn(arguments) : USUAL_DEPTH;
          return Term.function(
              Type.TEXT,
              "json",
              List.of(arguments.value(0), Term.constant(Type.NUMBER, (long) depth)),
              given -> given[0] == null ? null : of(given[0], depth, context, contents));
        });
  }

  private static int depthIn(Arguments arguments) {
    if (arguments.number(1).constantValue() instanceof Long depth
        && depth >= 1
        && depth <= MOST_DEPTH) {
      return depth.intValue();
    }
    throw new QueryError(
        ErrorCode.INVALID_ARGUMENT,
        arguments.span(1),
        "the depth is a constant from 1 to " + MOST_DEPTH);
  }

  private void write(@Nullable Object value, int depth) {
    Job.checkpoint(steps++);
    if (json.length() > MOST_CHARACTERS) {
      throw new QueryError(
          ErrorCode.LIMIT_EXCEEDED,
          null,
          "the JSON of one value would have over 100 million characters",
          "Give json() a smaller depth, or apply it to each row of elements(x) or entries(x).");
    }
    MemoryLimits.checkBytes(4L * json.length());
    if (value instanceof Ref object) {
      writeObject(object, depth);
    } else if (value instanceof List<?> list) {
      writeArray(list, depth);
    } else if (value == null || value instanceof Boolean || isJsonNumber(value)) {
      json.append(value);
    } else {
      writeString(values.show(value));
    }
  }

  private void writeObject(Ref object, int depth) {
    HeapClass type = context.objects().classOf(object.id());
    ValueTypes types = values.types();
    if (types.hasValue(type) && !types.isPlainRecord(type)) {
      Object held = types.heldBy(object);
      if (!object.equals(held)) {
        // A tuple reads as its owner does.
        write(held instanceof Composite ? values.show(object) : held, depth);
        return;
      }
    }
    if (isWrittenAsValue(object, type)) {
      Object plain = values.plain(object);
      write(plain instanceof Ref ? values.textOf(object.id()) : plain, depth);
    } else if (depth <= 0 || !open.add(object)) {
      writeString(context.objects().describe(object.id()));
    } else {
      writeInside(object, type, depth - 1);
      open.remove(object);
    }
  }

  /** An exception or a thread is its text, unless it is what was asked for. */
  private boolean isWrittenAsValue(Ref object, HeapClass type) {
    return switch (context.snapshot().texts().formOf(type)) {
      case STRING, BOX, ENUM, BUILDER -> true;
      case CHARACTERS -> type.elementType() == BasicType.CHAR;
      case THREAD -> !open.isEmpty();
      case OTHER ->
          !open.isEmpty()
              && (context.objects().asClass(object.id()) != null
                  || (values.hasText(type) && !values.types().isPlainRecord(type)));
    };
  }

  private void writeInside(Ref object, HeapClass type, int depth) {
    Containers containers = Containers.of(context.snapshot());
    Containers.Kind kind = containers.kindOf(type);
    if (kind == Containers.Kind.NONE || !containers.isReadable(object.id())) {
      writeFields(object.id(), type, depth);
    } else if (kind == Containers.Kind.MAP) {
      writeEntries(object, depth);
    } else {
      writeArray(contents.elements(object), depth);
    }
  }

  private void writeFields(int id, HeapClass type, int depth) {
    Map<Field, String> names = new LinkedHashMap<>();
    context.objects().fieldsByName(id).forEach((name, field) -> names.put(field, name));
    Collection<Field> fields =
        context.objects().hasInstanceFields(id)
            ? DeclaredOrder.fieldsOf(type, context.snapshot())
            : names.keySet();
    json.append('{');
    int start = json.length();
    for (Field field : fields) {
      writeKey(names.getOrDefault(field, field.name()), start);
      write(values.fieldOf(id, field), depth);
    }
    json.append('}');
  }

  private void writeEntries(Ref map, int depth) {
    json.append('{');
    int start = json.length();
    for (Containers.Entry entry : contents.entries(map)) {
      writeKey(values.show(entry.key()), start);
      write(entry.value(), depth);
    }
    json.append('}');
  }

  private void writeArray(Iterable<?> elements, int depth) {
    json.append('[');
    int start = json.length();
    for (Object element : elements) {
      separateFrom(start);
      write(element, depth);
    }
    json.append(']');
  }

  private void writeKey(String key, int startOfObject) {
    separateFrom(startOfObject);
    writeString(key);
    json.append(':');
  }

  private void separateFrom(int start) {
    if (json.length() > start) {
      json.append(',');
    }
  }

  private void writeString(String text) {
    json.append('"');
    for (int at = 0; at < text.length(); ) {
      int c = text.codePointAt(at);
      at += Character.charCount(c);
      switch (c) {
        case '"', '\\' -> json.append('\\').append((char) c);
        case '\n' -> json.append("\\n");
        case '\t' -> json.append("\\t");
        default -> {
          if (Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE) {
            json.append("\\u").append(HexFormat.of().toHexDigits((char) c));
          } else {
            json.appendCodePoint(c);
          }
        }
      }
    }
    json.append('"');
  }

  private static boolean isJsonNumber(Object value) {
    return value instanceof Double real ? Double.isFinite(real) : value instanceof Number;
  }
}
