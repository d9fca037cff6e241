package dev.heapql.cli.script;

import dev.heapql.Column;
import dev.heapql.HeapObject;
import dev.heapql.cli.run.Failure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.StreamSupport;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.graalvm.polyglot.proxy.ProxyIterable;
import org.jspecify.annotations.Nullable;

/** A heap object, whose properties are whatever can follow a dot in a query. */
class ObjectView extends View {
  private static final String TO_JSON = "toJSON";

  /** As for {@code json(x)}. Without a limit, {@code JSON.stringify} would walk the whole heap. */
  private static final int DEPTH_OF_JSON = 4;

  final HeapObject object;

  private ObjectView(Bridge bridge, HeapObject object) {
    super(bridge);
    this.object = object;
  }

  static ObjectView of(Bridge bridge, HeapObject object) {
    if (object.hasEntries()) {
      return new OfMap(bridge, object);
    }
    return object.hasElements() ? new OfElements(bridge, object) : new ObjectView(bridge, object);
  }

  @Override
  List<String> keys() {
    return object.fieldNames().stream().distinct().toList();
  }

  @Override
  boolean has(String name) {
    return name.equals(TO_JSON) || object.has(name);
  }

  @Override
  @Nullable Object get(String name) {
    if (name.equals(TO_JSON)) {
      return bridge.function(none -> bridge.helper("parseJson", object.toJson(DEPTH_OF_JSON)));
    }
    Object value = object.get(name);
    boolean isAddress = name.endsWith("address") && Objects.equals(value, object.address());
    return bridge.toScript(value, isAddress ? Column.Type.ADDRESS : Column.Type.ANY);
  }

  @Override
  Object unwrap() {
    return object;
  }

  @Override
  String kind() {
    return object.className();
  }

  @Override
  String describe() {
    return object.toString();
  }

  @Override
  @Nullable Object primitive() {
    Object value = object.isClass() ? null : object.value();
    if (value instanceof Duration duration) {
      return duration.getSeconds() * 1e3 + duration.getNano() / 1e6;
    }
    return value instanceof Number || value instanceof Boolean ? bridge.toScript(value) : null;
  }

  /** A map, which reads and iterates as a JavaScript Map does. */
  private static final class OfMap extends ObjectView implements ProxyIterable {
    private static final Set<String> METHODS =
        Set.of("get", "has", "containsKey", "keys", "values", "entries", "forEach");

    OfMap(Bridge bridge, HeapObject object) {
      super(bridge, object);
    }

    @Override
    boolean has(String name) {
      return METHODS.contains(name) || super.has(name);
    }

    @Override
    @Nullable Object get(String name) {
      return switch (name) {
        case "get" -> bridge.function(arguments -> valueFor(keyIn(arguments)));
        case "has", "containsKey" ->
            bridge.function(arguments -> object.entry(keyIn(arguments)).isPresent());
        case "keys", "values", "entries", "forEach" -> bridge.helper("methodOfMap", this, name);
        default -> super.get(name);
      };
    }

    private @Nullable Object valueFor(@Nullable Object key) {
      Optional<Map.Entry<@Nullable Object, @Nullable Object>> entry = object.entry(key);
      return entry.isPresent() ? bridge.toScript(entry.get().getValue()) : bridge.helper("nothing");
    }

    private static @Nullable Object keyIn(Value[] arguments) {
      if (arguments.length == 0) {
        throw Failure.usage("a key is needed here");
      }
      return Bridge.fromScript(arguments[0]);
    }

    @Override
    public Object getIterator() {
      return bridge.iterator(
          object.entries().orElseThrow().iterator(),
          entry -> bridge.array(Arrays.asList(entry.getKey(), entry.getValue())));
    }
  }

  /** An array or a collection, which acts as a JavaScript array. */
  private static final class OfElements extends ObjectView implements ProxyArray {
    private final List<@Nullable Object> indexed = new ArrayList<>();
    private @Nullable Iterator<@Nullable Object> rest;
    private long size = -1;

    OfElements(Bridge bridge, HeapObject object) {
      super(bridge, object);
    }

    @Override
    boolean has(String name) {
      return name.equals("length") || super.has(name);
    }

    @Override
    @Nullable Object get(String name) {
      return name.equals("length") ? (Object) getSize() : super.get(name);
    }

    @Override
    public long getSize() {
      if (size < 0) {
        String property = object.className().endsWith("[]") ? "@length" : "@size";
        size = bridge.guard(() -> object.get(property) instanceof Long known ? known : count());
      }
      return size;
    }

    private long count() {
      return StreamSupport.stream(object.elements().orElseThrow().spliterator(), false).count();
    }

    /** Elements come only in order, so those passed on the way to an index are kept. */
    @Override
    public @Nullable Object get(long index) {
      if (rest == null) {
        rest = elements();
      }
      while (indexed.size() <= index && rest.hasNext()) {
        indexed.add(rest.next());
      }
      return index >= 0 && index < indexed.size()
          ? bridge.toScript(indexed.get((int) index))
          : null;
    }

    @Override
    public void set(long index, Value value) {
      putMember(Long.toString(index), value);
    }

    @Override
    public Object getIterator() {
      return bridge.iterator(elements(), bridge::toScript);
    }

    private Iterator<@Nullable Object> elements() {
      return object.elements().orElseThrow().iterator();
    }
  }
}
