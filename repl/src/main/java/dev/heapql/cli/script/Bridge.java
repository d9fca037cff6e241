package dev.heapql.cli.script;

import static java.util.Objects.requireNonNull;

import dev.heapql.Column;
import dev.heapql.HeapObject;
import dev.heapql.HeapPath;
import dev.heapql.HeapQlException;
import dev.heapql.Session;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.text.Units;
import dev.heapql.cli.text.Widths;
import java.lang.ref.WeakReference;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.graalvm.polyglot.proxy.ProxyIterator;
import org.jspecify.annotations.Nullable;

/** Carries values and errors between HeapQL and JavaScript. */
final class Bridge {
  private static final long MAX_SAFE_INTEGER = (1L << 53) - 1;
  private static final int MAX_NESTING = 100;
  private static final Set<String> PLAIN_CLASSES =
      Stream.of(
              "String",
              "Boolean",
              "Character",
              "Byte",
              "Short",
              "Integer",
              "Long",
              "Float",
              "Double")
          .map(name -> "java.lang." + name)
          .collect(Collectors.toUnmodifiableSet());

  /** One view to an object, so that {@code ===}, Set and Map go by identity in the heap. */
  private final Map<HeapObject, WeakReference<ObjectView>> views = new WeakHashMap<>();

  private @Nullable Value helpers;

  /** Takes what {@code facade.js} returns. */
  void setHelpers(Value helpers) {
    this.helpers = helpers;
  }

  Value helper(String name, Object... arguments) {
    return requireNonNull(helpers).invokeMember(name, arguments);
  }

  /** Does work for a script, turning our errors into ones that the script can catch and read. */
  <T extends @Nullable Object> T guard(Supplier<T> work) {
    try {
      return work.get();
    } catch (HeapQlException | Failure e) {
      Failure failure = Failure.of(e);
      helper("fail", failure.getMessage(), failure.exitCode());
      throw e;
    }
  }

  ProxyExecutable function(Function<Value[], @Nullable Object> body) {
    return arguments -> guard(() -> body.apply(arguments));
  }

  <T extends @Nullable Object> ProxyIterator iterator(
      Iterator<T> source, Function<T, @Nullable Object> convert) {
    return new ProxyIterator() {
      @Override
      public boolean hasNext() {
        return guard(source::hasNext);
      }

      @Override
      public @Nullable Object getNext() {
        return guard(() -> convert.apply(source.next()));
      }
    };
  }

  /** A real JavaScript array. */
  Value array(Collection<?> values) {
    return helper("array", ProxyArray.fromArray(values.stream().map(this::toScript).toArray()));
  }

  @Nullable Object toScript(@Nullable Object value, Column.Type type) {
    return type == Column.Type.ADDRESS && value instanceof Long address
        ? Units.address(address)
        : toScript(value);
  }

  /** Strings, boxes and enums become plain values. A long that a double cannot hold is a BigInt. */
  @Nullable Object toScript(@Nullable Object value) {
    if (value instanceof HeapObject object) {
      Object plain = isPlainInScripts(object) ? object.value() : null;
      if (plain == null && object.className().equals("java.lang.String")) {
        // The dump lacks its text. Reading that as a property raises the doubt, and gives null.
        return object.get("@text");
      }
      return plain == null ? view(object) : toScript(plain);
    } else if (value instanceof Long whole
        && (whole > MAX_SAFE_INTEGER || whole < -MAX_SAFE_INTEGER)) {
      return helper("bigInt", whole.toString());
    } else if (value instanceof BigDecimal decimal) {
      return decimal.doubleValue();
    } else if (value instanceof BigInteger whole) {
      return whole.bitLength() < Long.SIZE
          ? toScript(whole.longValue())
          : helper("bigInt", whole.toString());
    } else if (value instanceof Temporal || value instanceof UUID) {
      return value.toString();
    } else if (value instanceof HeapPath path) {
      return new PathView(this, path);
    } else if (value instanceof List<?> list) {
      return array(list);
    }
    return value;
  }

  /** Other value types stay objects, whose fields a script may read. */
  private static boolean isPlainInScripts(HeapObject object) {
    return PLAIN_CLASSES.contains(object.className())
        || (object.has("Enum::ordinal") && !object.isClass());
  }

  ObjectView view(HeapObject object) {
    WeakReference<ObjectView> known = views.get(object);
    ObjectView view = known == null ? null : known.get();
    if (view == null) {
      view = ObjectView.of(this, object);
      // The entry must be keyed by the very instance that the view keeps alive.
      views.remove(object);
      views.put(object, new WeakReference<>(view));
    }
    return view;
  }

  /** Whether {@link #fromScript} would accept the value, at least on the surface. */
  static boolean isQueryValue(Value value) {
    return value.isNull()
        || value.isBoolean()
        || value.isString()
        || value.isNumber()
        || value.hasArrayElements()
        || (value.isProxyObject() && !value.canExecute())
        || (value.hasIterator() && !value.isIterator() && !value.hasHashEntries());
  }

  /** A value as {@link Session#set} takes it. */
  static @Nullable Object fromScript(Value value) {
    return fromScript(value, 0);
  }

  private static @Nullable Object fromScript(Value value, int nesting) {
    if (value.isNull()) {
      return null;
    } else if (value.isBoolean()) {
      return value.asBoolean();
    } else if (value.isString()) {
      return value.asString();
    } else if (value.fitsInLong()) {
      return value.asLong();
    } else if (value.fitsInDouble()) {
      return value.asDouble();
    } else if (value.isProxyObject() && value.asProxyObject() instanceof View view) {
      return view.unwrap();
    } else if (value.hasIterator() && nesting < MAX_NESTING) {
      List<@Nullable Object> elements = new ArrayList<>();
      forEach(value, element -> elements.add(fromScript(element, nesting + 1)));
      return elements;
    }
    throw Failure.usage(
        "a query takes numbers, text, booleans, heap objects and lists of these, not "
            + Widths.clip(value.toString(), 60));
  }

  static void forEach(Value iterable, Consumer<Value> action) {
    for (Value iterator = iterable.getIterator(); iterator.hasIteratorNextElement(); ) {
      action.accept(iterator.getIteratorNextElement());
    }
  }
}
