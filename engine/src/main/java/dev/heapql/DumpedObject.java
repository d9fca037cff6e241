package dev.heapql;

import dev.heapql.grammar.NearMatches;
import dev.heapql.model.DeclaredOrder;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.values.Composite;
import dev.heapql.model.values.NetworkAddress;
import dev.heapql.query.builtin.functions.JsonText;
import dev.heapql.query.rows.Cursor;
import dev.heapql.query.types.Values;
import dev.heapql.work.Job;
import java.io.InputStream;
import java.util.AbstractMap;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An object's id, and the session whose definitions its properties follow. */
final class DumpedObject implements HeapObject {
  private final OpenSession session;
  private final int id;
  private final Job queryJob;

  DumpedObject(OpenSession session, int id, Job queryJob) {
    this.session = session;
    this.id = id;
    this.queryJob = queryJob;
  }

  Ref refIn(OpenHeap heap) {
    if (!heap.equals(session.heap)) {
      throw Failures.wrongCall(ErrorCode.INVALID_CALL, "this object belongs to another heap", "");
    }
    return new Ref(id);
  }

  /** Reads what the interface does not offer, as work of this object's own. */
  <T> T read(BiFunction<Snapshot, Integer, T> reader) {
    return run(() -> reader.apply(snapshot(), id));
  }

  @Override
  public long address() {
    return session.heap.read(() -> objects().address(id));
  }

  @Override
  public String className() {
    return session.heap.read(() -> objects().classOf(id).name());
  }

  @Override
  public long shallowSize() {
    return run(() -> snapshot().sizes().shallow(id));
  }

  @Override
  public long retainedSize() {
    return run(() -> snapshot().retained(id));
  }

  @Override
  public @Nullable Object value() {
    return run(this::readValue);
  }

  @Override
  public List<String> fieldNames() {
    return run(
        () -> {
          List<Field> declared = DeclaredOrder.fieldsOf(objects().classOf(id), snapshot());
          return objects().fieldsByName(id).entrySet().stream()
              .sorted(Comparator.comparingInt(named -> positionIn(declared, named.getValue())))
              .map(Map.Entry::getKey)
              .toList();
        });
  }

  @Override
  public @Nullable Object get(String name) {
    return run(
        () -> {
          IntFunction<@Nullable Object> reader =
              reader(name)
                  .orElseThrow(
                      () ->
                          Failures.wrongCall(
                              ErrorCode.UNKNOWN_FIELD,
                              className() + " has no field or property '" + name + "'",
                              NearMatches.hint(name, fieldNames())));
          return session.toApi(reader.apply(id), queryJob);
        });
  }

  @Override
  public boolean has(String name) {
    return run(() -> reader(name).isPresent());
  }

  @Override
  public boolean hasElements() {
    return run(() -> isReadable(Containers.of(snapshot()), /* asMap= */ false));
  }

  @Override
  public boolean hasEntries() {
    return run(() -> isReadable(Containers.of(snapshot()), /* asMap= */ true));
  }

  @Override
  public Optional<Iterable<@Nullable Object>> elements() {
    Containers containers = run(() -> Containers.of(snapshot()));
    if (!run(() -> checkReadable(containers, /* asMap= */ false))) {
      return Optional.empty();
    }
    return Optional.of(guarded(() -> containers.elements(id), this::toApi));
  }

  @Override
  public Optional<Iterable<Map.Entry<@Nullable Object, @Nullable Object>>> entries() {
    Containers containers = run(() -> Containers.of(snapshot()));
    if (!run(() -> checkReadable(containers, /* asMap= */ true))) {
      return Optional.empty();
    }
    return Optional.of(guarded(() -> containers.entries(id), this::toApiEntry));
  }

  @Override
  public Optional<Map.Entry<@Nullable Object, @Nullable Object>> entry(@Nullable Object key) {
    Object wanted = session.toEngine(key);
    return Optional.ofNullable(
            run(() -> session.interpreter.contents().entryFor(new Ref(id), wanted)))
        .map(this::toApiEntry);
  }

  @Override
  public String toJson(int depth) {
    if (depth < 1 || depth > JsonText.MOST_DEPTH) {
      throw Failures.wrongCall(
          ErrorCode.INVALID_CALL, "the depth is from 1 to " + JsonText.MOST_DEPTH, "");
    }
    return run(() -> session.interpreter.json(new Ref(id), depth));
  }

  @Override
  public Optional<InputStream> bytes() {
    return run(() -> ContentStream.of(this, snapshot(), id));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DumpedObject object
        && object.id == id
        && object.session.heap.equals(session.heap);
  }

  @Override
  public int hashCode() {
    return id;
  }

  @Override
  public String toString() {
    return run(
        () -> {
          Object value = readSimpleValue();
          if (value != null) {
            return value.toString();
          }
          Values values = session.interpreter.values();
          return values.types().hasText(objects().classOf(id))
              ? values.show(new Ref(id))
              : objects().describe(id);
        });
  }

  /** Statics, and the fields of the VM's header, keep their order at the end. */
  private static int positionIn(List<Field> declared, Field field) {
    int position = field.isStatic() ? -1 : declared.indexOf(field);
    return position < 0 ? declared.size() : position;
  }

  private @Nullable Object readValue() {
    Object simple = readSimpleValue();
    if (simple != null) {
      return simple;
    }
    Object held = session.interpreter.values().types().heldBy(new Ref(id));
    if (held instanceof Ref other) {
      return new DumpedObject(session, other.id(), queryJob).readSimpleValue();
    }
    if (held instanceof Composite || held instanceof NetworkAddress) {
      return toString();
    }
    return held instanceof Number ? held : toApi(held);
  }

  private @Nullable Object readSimpleValue() {
    HeapClass represented = objects().asClass(id);
    return represented != null ? represented.name() : snapshot().texts().value(id);
  }

  private Optional<IntFunction<@Nullable Object>> reader(String name) {
    Field field = objects().asClass(id) == null ? null : objects().fieldsByName(id).get(name);
    if (field != null) {
      return Optional.of(owner -> session.interpreter.values().fieldOf(owner, field));
    }
    boolean otherClassesStatic =
        objects().asClass(id) != null
            && !name.startsWith("@")
            && session.catalog().properties().find(name) == null;
    return otherClassesStatic
        ? Optional.empty()
        : session.interpreter.reader(objects().classOf(id), name);
  }

  private boolean isReadable(Containers containers, boolean asMap) {
    return isCollection(containers, asMap) && containers.isReadable(id);
  }

  private boolean checkReadable(Containers containers, boolean asMap) {
    return isCollection(containers, asMap)
        && session.interpreter.checkReadable(containers, id, asMap);
  }

  private boolean isCollection(Containers containers, boolean asMap) {
    Containers.Kind kind = containers.kindOf(objects().classOf(id));
    return kind != Containers.Kind.NONE && (kind == Containers.Kind.MAP) == asMap;
  }

  /**
   * Content is read long after it was asked for, when the heap may be closed or its file gone bad.
   */
  private <A extends @Nullable Object, B extends @Nullable Object> Iterable<B> guarded(
      Supplier<Iterable<A>> content, Function<A, B> convert) {
    return () -> {
      Iterator<A> rest = run(() -> content.get().iterator());
      return new Cursor<B>() {
        @Override
        protected boolean advance() {
          return run(() -> rest.hasNext() && emit(convert.apply(rest.next())));
        }
      };
    };
  }

  private Map.Entry<@Nullable Object, @Nullable Object> toApiEntry(Containers.Entry entry) {
    return new AbstractMap.SimpleImmutableEntry<>(toApi(entry.key()), toApi(entry.value()));
  }

  private @Nullable Object toApi(@Nullable Object value) {
    return session.toApi(value, queryJob);
  }

  /** Keeps the files mapped meanwhile, as every read of the dump must. */
  private <T extends @Nullable Object> T run(Supplier<T> work) {
    return session.heap.runAfter(queryJob, work);
  }

  private Snapshot snapshot() {
    return session.heap.snapshot();
  }

  private HeapObjects objects() {
    return snapshot().objects();
  }
}
