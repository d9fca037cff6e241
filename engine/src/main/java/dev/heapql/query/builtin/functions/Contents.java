package dev.heapql.query.builtin.functions;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Span;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.collections.Unreadable;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.text.Texts;
import dev.heapql.query.context.ClassDoubt;
import dev.heapql.query.context.Context;
import dev.heapql.query.memory.MemoryLimits;
import dev.heapql.query.rows.KeySet;
import dev.heapql.query.rows.Memo;
import dev.heapql.query.rows.Rows;
import dev.heapql.query.types.Detached;
import dev.heapql.query.types.Equality;
import dev.heapql.query.types.TextLiterals;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Values;
import dev.heapql.work.Lazy;
import dev.heapql.work.QueryError;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads collections for a query, and makes sure that one that cannot be read never passes for
 * empty.
 */
public final class Contents {
  /** Dumps record no interfaces, so such an object may well be a collection. */
  public static final ClassDoubt NOT_A_COLLECTION =
      new ClassDoubt(
          "%s is no collection that HeapQL knows, so what it may hold is left out",
          "Read its own fields, measure it by 'retained', or rule it out first with 'instanceof'.");

  private static final ClassDoubt WRAPPED =
      new ClassDoubt(
          "%s is no collection, and what is inside it was not looked into",
          "Write unwrap(x) for the object that it holds.");

  private static final ClassDoubt NOT_A_MAP =
      new ClassDoubt(
          "%s is no map that HeapQL knows, so what it may hold is left out",
          "Use elements(…) for other collections, or rule it out first with 'instanceof Map'.");

  private static final ClassDoubt NO_GROUPS =
      new ClassDoubt(
          "%s has several values for a key, and no collection of them that a subscript could give",
          "Select them from entries(…) by their key.");

  private final Context context;
  private final Span span;
  private final Equality lookups;
  private final Lazy<Containers> containers;

  // A query often asks the same few collections once for each of many rows.
  private final Memo<KeySet> memberSets = new Memo<>(KeySet::size);
  private final Memo<Map<Object, Containers.Entry>> mapIndexes = new Memo<>(Map::size);

  public Contents(Context context, Span span) {
    this.context = context;
    this.span = span;
    this.lookups = Equality.between(Type.ANY, Type.ANY, context, span);
    this.containers = new Lazy<>(() -> Containers.of(context.snapshot()));
  }

  public boolean isCollection(@Nullable Object value) {
    return value instanceof List || kindOf(value) != Containers.Kind.NONE;
  }

  /** Raises a doubt if what is taken for a single value may be a collection of unknown kind. */
  public void doubtIfOpaque(@Nullable Object value) {
    Detached.doubtIfObject(value, context);
    if (!(value instanceof Ref ref && context.values().types().heldBy(ref) instanceof Ref held)) {
      return;
    }
    boolean hasNoTextOfItsOwn =
        context.snapshot().texts().formOf(context.objects().classOf(held.id())) == Texts.Form.OTHER
            && context.objects().asClass(held.id()) == null;
    if (hasNoTextOfItsOwn) {
      HeapClass type = context.objects().classOf(ref.id());
      ClassDoubt ofOther = held.equals(ref) ? NOT_A_COLLECTION : WRAPPED;
      context.doubt(isCollection(value) ? whyUnreadable(context, ref.id()) : ofOther, type);
    } else {
      // It raises the doubt if the dump lacks the text.
      String unused = context.values().textOf(held.id(), 0);
    }
  }

  public static void doubtUnreadable(Context context, int id) {
    context.doubt(whyUnreadable(context, id), context.objects().classOf(id));
  }

  private static ClassDoubt whyUnreadable(Context context, int id) {
    Unreadable reason = Containers.of(context.snapshot()).whyUnreadable(id);
    return new ClassDoubt(reason.cause(), reason.remedy());
  }

  public Iterable<?> elements(@Nullable Object owner) {
    if (owner instanceof List<?> list) {
      return list;
    }
    return seemsReadable(owner, /* asMap= */ false)
        ? containers
            .get()
            .elements(Values.id(owner), () -> doubtUnreadable(context, Values.id(owner)))
        : List.of();
  }

  /** Whether a collection has an element, or a map a key or a value, that equals this one. */
  boolean has(Object owner, @Nullable Object member) {
    Supplier<KeySet> keys =
        () -> KeySet.of(Rows.map(members(owner), held -> lookups.right().key(held, false)));
    return (owner instanceof Ref ? memberSets.get(owner, keys) : keys.get())
        .contains(lookups.left().key(member, false));
  }

  /** What {@code in} finds in a collection. People ask a map for its keys and its values alike. */
  public Iterable<?> members(@Nullable Object owner) {
    return kindOf(owner) == Containers.Kind.MAP
        ? Rows.<Containers.Entry, Object>flatMap(
            entries(owner), entry -> Arrays.asList(entry.key(), entry.value()))
        : elements(owner);
  }

  public Iterable<Containers.Entry> entries(@Nullable Object owner) {
    return seemsReadable(owner, /* asMap= */ true)
        ? containers
            .get()
            .entries(Values.id(owner), () -> doubtUnreadable(context, Values.id(owner)))
        : List.of();
  }

  /** What {@code owner[index]} gives: null if there is no such element or key. */
  public @Nullable Object at(@Nullable Object owner, @Nullable Object index) {
    if (kindOf(owner) == Containers.Kind.MAP) {
      Containers.Entry entry = entryFor(owner, index);
      return entry == null ? null : entry.value();
    }
    Object position = context.values().keyOrNull(index);
    if (owner == null || position == null) {
      return null;
    }
    if (!(position instanceof Long at)) {
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          span,
          "an index is a whole number, unless it is the key of a map");
    }
    if (owner instanceof List<?> list) {
      return at >= 0 && at < list.size() ? list.get(at.intValue()) : null;
    }
    return isReadable(owner, /* asMap= */ false) ? containers.get().at(Values.id(owner), at) : null;
  }

  /** The entry of a map that has a key, or null if there is none. */
  public Containers.@Nullable Entry entryFor(@Nullable Object map, @Nullable Object key) {
    if (kindOf(map) != Containers.Kind.MAP && !isReadable(map, /* asMap= */ true)) {
      return null;
    }
    Values values = context.values();
    Object wanted = lookups.left().key(key, false);
    // A text may also be the name of an enum, whose hash code is not in the dump.
    Iterable<Containers.Entry> likely =
        hashCodeOf(wanted)
            .flatMap(hash -> containers.get().bucketOf(Values.id(map), hash))
            .orElse(List.of());
    for (Containers.Entry entry : likely) {
      if (wanted.equals(values.key(entry.key(), false)) && !isClass(entry.key())) {
        lookups.right().key(entry.key(), false);
        return entry;
      }
    }
    Map<Object, Containers.Entry> index = mapIndexes.get(Values.id(map), () -> indexOf(map));
    Object itself = values.key(key, true);
    if (index.containsKey(itself)) {
      return index.get(itself);
    }
    return index.get(
        key instanceof String text && !index.containsKey(wanted) ? spelled(text, map) : wanted);
  }

  /** The key that a text spells, in a map of dates, UUIDs or the like. Otherwise the text. */
  private Object spelled(String text, @Nullable Object map) {
    Iterator<Containers.Entry> entries = entries(map).iterator();
    Object example = entries.hasNext() ? entries.next().key() : null;
    if (example == null || !context.values().types().hasValue(example)) {
      return text;
    }
    Object value = new TextLiterals(List.of(text), context, span).spelledAs(example);
    return value == null ? text : lookups.left().key(value, false);
  }

  /** Only a class can equal another key of a hash map. */
  private boolean isClass(@Nullable Object key) {
    return key instanceof Ref ref && context.objects().asClass(ref.id()) != null;
  }

  private static Optional<Integer> hashCodeOf(Object key) {
    return key instanceof String || key instanceof Long
        ? Optional.of(key.hashCode())
        : Optional.empty();
  }

  /** A key that equals an earlier one, as two loaders' classes do by name, goes by identity. */
  private Map<Object, Containers.Entry> indexOf(@Nullable Object map) {
    Values values = context.values();
    Map<Object, Containers.Entry> index = new HashMap<>();
    if (!isReadable(map, /* asMap= */ true)) {
      return index;
    }
    if (!containers.get().hasValuesByKey(Values.id(map))) {
      context.doubt(NO_GROUPS, context.objects().classOf(Values.id(map)));
      return index;
    }
    for (Containers.Entry entry : containers.get().entriesByKey(Values.id(map))) {
      MemoryLimits.checkObjects(index.size());
      Object key = lookups.right().key(entry.key(), false);
      index.put(index.containsKey(key) ? values.key(entry.key(), true) : key, entry);
    }
    return index;
  }

  private Containers.Kind kindOf(@Nullable Object value) {
    return value instanceof Ref ref
        ? containers.get().kindOf(context.objects().classOf(ref.id()))
        : Containers.Kind.NONE;
  }

  private boolean isReadable(@Nullable Object owner, boolean asMap) {
    return isOfKind(owner, asMap)
        && checkReadable(context, containers.get(), Values.id(owner), asMap);
  }

  /** For a pass that raises the doubt itself if it meets a misfit, and so needs none before it. */
  private boolean seemsReadable(@Nullable Object owner, boolean asMap) {
    if (!isOfKind(owner, asMap)) {
      return false;
    }
    int id = Values.id(owner);
    return withDoubts(containers.get().seemsReadable(id), context, containers.get(), id, asMap);
  }

  /** One odd object among many is passed over with a doubt, which is better than an error. */
  private boolean isOfKind(@Nullable Object owner, boolean asMap) {
    if (owner == null) {
      return false;
    }
    if (!(owner instanceof Ref ref)) {
      String wanted = asMap ? "a map" : "an array or a collection";
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          span,
          "this is " + Type.ofValue(owner).kind().description() + ", not " + wanted);
    }
    HeapClass type = context.objects().classOf(ref.id());
    if (asMap ? kindOf(owner) != Containers.Kind.MAP : !isCollection(owner)) {
      context.doubt(asMap ? NOT_A_MAP : NOT_A_COLLECTION, type);
      return false;
    }
    return true;
  }

  /** Whether a collection can be listed. Raises a doubt if not, or if its values are missing. */
  public static boolean checkReadable(
      Context context, Containers containers, int id, boolean asMap) {
    return withDoubts(containers.isReadable(id), context, containers, id, asMap);
  }

  private static boolean withDoubts(
      boolean isReadable, Context context, Containers containers, int id, boolean asMap) {
    if (!isReadable) {
      doubtUnreadable(context, id);
      return false;
    }
    if (context.objects().classOf(id).isArray() && !context.objects().hasElements(id)) {
      context.values().doubtLostContent(id);
    }
    containers.lostArrayOf(id, asMap).ifPresent(context.values()::doubtLostContent);
    return true;
  }
}
