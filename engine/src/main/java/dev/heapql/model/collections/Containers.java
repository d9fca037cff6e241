package dev.heapql.model.collections;

import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PerClass;
import dev.heapql.model.objects.ContentState;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads arrays and collections logically. Keys and elements are values as {@link HeapObjects}
 * defines them. Nothing is read before it is asked for, and a cycle among the internal nodes only
 * ends an iteration early. A collection whose fields are missing or contradict each other is not
 * readable: callers must ask, since it has no elements to list.
 */
public final class Containers {
  /** Views of views are read by recursion. Plain wrappers may nest without limit. */
  static final int MAX_VIEW_DEPTH = 200;

  private final HeapObjects objects;
  final InternalsReader reader;
  final RuledClasses ruled;

  /** What is known of large collections that have a rule, and of some cells of lists, by id. */
  final Map<Integer, RuledContent.Verdict> verdicts = new ConcurrentHashMap<>();

  final Map<Integer, RuledContent.Verdict> verdictsOfCells = new ConcurrentHashMap<>();

  /** Layouts always read the whole dump, since some keep their structure in primitive arrays. */
  private final boolean hidesPrimitives;

  private final PerClass<Kind> kinds;
  private final PerClass<ContainerType> types;
  private final PerClass<Boolean> internal;

  /** What a class is to its users. A deque is a queue, unless it is also a list. */
  public enum Kind {
    NONE,
    ARRAY,
    LIST,
    SET,
    QUEUE,
    MAP
  }

  /** What a field does for a collection. */
  public enum Use {
    /** Nothing: it is a field of the program's own. */
    NONE,
    /** It leads to other internal objects. */
    STRUCTURE,
    /** It holds an element, a key or a value. */
    CONTENT
  }

  /** A key and its value. Outside a map, the key is null. */
  public record Entry(@Nullable Object key, @Nullable Object value) {}

  private Containers(Snapshot snapshot) {
    this.objects = snapshot.objects();
    this.reader = new InternalsReader(snapshot.withSecrets());
    this.ruled = new RuledClasses(snapshot.classes(), snapshot.options().layouts());
    this.hidesPrimitives = snapshot.lacksSecrets();
    this.kinds = snapshot.classes().table(type -> TypeLookup.kindOf(type, ruled));
    this.types =
        snapshot.classes().table(type -> TypeLookup.typeOf(type, kindOf(type), reader, ruled));
    this.internal =
        snapshot.classes().table(type -> InternalTypes.isPart(type) || ruled.isPart(type));
  }

  public static Containers of(Snapshot snapshot) {
    return snapshot.part(Containers.class, Containers::new);
  }

  /** The kind of a class, which its subclasses share. */
  public Kind kindOf(HeapClass type) {
    return kinds.of(type);
  }

  /** Whether the class is an array, or a collection whose layout is known. */
  public boolean isReadable(HeapClass type) {
    return types.of(type).layout() != null;
  }

  /**
   * Whether the elements of this object can be listed. Its {@link #size} may be known even if not.
   */
  public boolean isReadable(int id) {
    return content(id).isListable();
  }

  /** Whether a path through it can have a subscript, though perhaps not all of it can be listed. */
  public boolean hasPositions(int id) {
    return content(id).hasPositions();
  }

  /**
   * Whether the class is or extends a known collection, but lacks the fields of any known layout.
   */
  public boolean isMisfit(HeapClass type) {
    return kindOf(type) != Kind.NONE
        && !isReadable(type)
        && (!types.of(type).missing().isEmpty()
            || type.lineage().stream().anyMatch(ancestor -> KnownTypes.hasLayout(ancestor.name())));
  }

  /** Why a collection's elements cannot be listed, or its size told. */
  public Unreadable whyUnreadable(int id) {
    List<String> missing = typeOf(id).missing();
    if (reader.snapshot.isHeapGraph() && typeOf(id).kind() != Kind.NONE) {
      return content(id, 0, true).whyUnreadable().orElse(Unreadable.NOT_IN_GRAPH);
    }
    return missing.isEmpty()
        ? content(id, 0, true).whyUnreadable().orElse(Unreadable.UNKNOWN_LAYOUT)
        : Unreadable.lacking(missing);
  }

  /** Whether a collection cannot be listed only because this redacted copy lacks some numbers. */
  public boolean isUnlistedByRedaction(int id) {
    return objects.redaction().isPresent()
        && content(id, 0, true).whyUnreadable().filter(Unreadable::isForLackOfNumbers).isPresent();
  }

  /**
   * Whether the class only shows the content of another collection, as a HashSet does a map's, or
   * has no storage at all. A cell of a list counts, since most of its content is the next cell's.
   */
  public boolean isView(HeapClass type) {
    BoundRule rule = ruleOf(type);
    return rule == null
        ? types.of(type).layout() instanceof Views.View
        : !rule.compiled.stores || rule.compiled.isCell;
  }

  /** Whether a rule says how to read the class, as a collection or as a part of one. */
  public boolean isRuled(HeapClass type) {
    return ruled.isPart(type) || ruleOf(type) != null;
  }

  /** Whether a rule makes the class a part, which is then no collection's element. */
  public boolean isRuledPart(HeapClass type) {
    return ruled.isPart(type);
  }

  /** Whether the arrays inside the arrays of a collection or a part are its storage too. */
  public boolean nestsArrays(HeapClass type) {
    BoundRule rule = ruleOf(type);
    return rule == null ? holdsOnlyStructure(type) : rule.compiled.nestsArrays;
  }

  private boolean holdsOnlyStructure(HeapClass part) {
    return ruled.isPart(part)
        && ruled.asPart(part).stream().allMatch(rule -> rule.compiled.contentFields.isEmpty());
  }

  /** Whether the class only serves to implement a collection, as nodes and their tables do. */
  public boolean isInternal(HeapClass type) {
    return internal.of(type);
  }

  /**
   * Whether an object of one class that is reached directly from one of another is part of the same
   * collection: a node, the array behind a list, or the map behind a set.
   */
  public boolean isPartOf(HeapClass type, HeapClass outer) {
    boolean inCollection = kindOf(outer) != Kind.NONE && !outer.isArray();
    if (isInternal(type)) {
      return inCollection || isInternal(outer) || (outer.isArray() && ruled.isPart(type));
    }
    if (kindOf(type) == Kind.ARRAY) {
      return (inCollection && (type.isArray() || isRuled(outer))) || holdsOnlyStructure(outer);
    }
    return kindOf(type) != Kind.NONE && inCollection && wraps(outer, type);
  }

  private boolean wraps(HeapClass outer, HeapClass inner) {
    BoundRule rule = ruleOf(outer);
    if (rule == null) {
      return isView(outer);
    }
    BoundRule innerRule = ruleOf(inner);
    boolean isNextCell = rule.compiled.isCell && innerRule != null && innerRule.compiled.isCell;
    return isNextCell || (rule.compiled.wraps && rule.compiled.contentFields.isEmpty());
  }

  /** What a field does in the instances of a class. */
  public Use useOf(HeapClass type, Field field) {
    boolean inside = isInternal(type) || isStorage(type, field);
    if (!inside || field.isStatic()) {
      return Use.NONE;
    }
    // Several layouts may share a class of nodes, and each name only some of its fields.
    BoundRule whole = ruleOf(type);
    List<BoundRule> rules = whole == null ? ruled.asPart(type) : List.of(whole);
    boolean hasBuiltInNames = rules.isEmpty() || InternalTypes.isPart(type);
    boolean holdsContent =
        (hasBuiltInNames && InternalTypes.holdsContent(field))
            || rules.stream().anyMatch(rule -> rule.holdsContentIn(field));
    return holdsContent ? Use.CONTENT : Use.STRUCTURE;
  }

  private boolean isStorage(HeapClass type, Field field) {
    if (kindOf(type) == Kind.NONE) {
      return false;
    }
    BoundRule rule = ruleOf(type);
    return KnownTypes.hidesFields(field.owner())
        || (rule != null && (rule.reads(field) || ruled.hidesFields(field.owner())));
  }

  /**
   * Whether a field is the count that a known collection class keeps for itself. In a view, a
   * subclass or an array with gaps it is not the number of elements.
   */
  public boolean isInternalCount(HeapClass type, Field field) {
    return (field.name().equals("size") || field.name().equals("mSize")) && isStorage(type, field);
  }

  /** The number of elements or entries, or -1 if that is unknown. */
  public long size(int id) {
    return content(id).size();
  }

  /**
   * The array of primitives in which a SparseArray or a similar map has its values or, if they are
   * wanted, its keys, if the dump lacks its elements. Those then read as null. For a collection
   * with a rule, whose primitives the view without secrets hides, it is the collection itself.
   */
  public OptionalInt lostArrayOf(int map, boolean keysWanted) {
    if (objects.contentState() == ContentState.PRESENT) {
      return OptionalInt.empty();
    }
    if (content(map, 0, true) instanceof RuledContent whole) {
      return hidesPrimitives && hasPrimitives(whole, keysWanted)
          ? OptionalInt.of(map)
          : OptionalInt.empty();
    }
    if (kindOf(objects.classOf(map)) != Kind.MAP) {
      return OptionalInt.empty();
    }
    int keys = keysWanted ? objects.field("mKeys", "keys").reference(map) : HeapObjects.NONE;
    return IntStream.of(keys, objects.field("mValues", "values").reference(map))
        .filter(array -> reader.isArray(array) && !objects.hasElements(array))
        .findFirst();
  }

  /** A primitive is never null, so the first entry tells for all. */
  private static boolean hasPrimitives(Content content, boolean keysWanted) {
    Entry first = content.cursor().next();
    return first != null
        && (isPrimitive(first.value()) || (keysWanted && isPrimitive(first.key())));
  }

  private static boolean isPrimitive(@Nullable Object value) {
    return value != null && !(value instanceof Ref);
  }

  /** The number of slots in the array or table, or -1 if there is none to speak of. */
  public long capacity(int id) {
    return content(id).capacity();
  }

  /** The elements in the order of iteration, or a map's values. None if it is not readable. */
  public Iterable<@Nullable Object> elements(int id) {
    return () -> new CursorIterator<@Nullable Object>(content(id).cursor(), Entry::value);
  }

  public Iterable<Entry> entries(int id) {
    return () -> new CursorIterator<>(content(id).cursor(), entry -> entry);
  }

  /**
   * As {@link #isReadable(int)}, but of a large collection of a library only the first entries are
   * tried. It is for those who then read it with {@link #entries(int, Runnable)}, in one pass.
   */
  public boolean seemsReadable(int id) {
    return content(id).seemsListable();
  }

  /** The entries, which end early if the collection turns out not to be readable. */
  public Iterable<Entry> entries(int id, Runnable onMisfit) {
    return () -> new CursorIterator<>(content(id).checked(onMisfit), entry -> entry);
  }

  /** The same for the elements. */
  public Iterable<@Nullable Object> elements(int id, Runnable onMisfit) {
    return () -> new CursorIterator<@Nullable Object>(content(id).checked(onMisfit), Entry::value);
  }

  /** The entries that a subscript chooses from. Those of a multimap have each key's collection. */
  public Iterable<Entry> entriesByKey(int id) {
    return () -> {
      Content content = content(id);
      Content byKey = content.groups().filter(Content::isListable).orElse(content);
      return new CursorIterator<>(byKey.cursor(), entry -> entry);
    };
  }

  boolean isMultimap(int id) {
    return content(id).groups().isPresent();
  }

  /** Whether a map has something for a subscript to give. A multimap may have no collections. */
  public boolean hasValuesByKey(int map) {
    return content(map).groups().map(Content::isListable).orElse(true);
  }

  /** One of the {@link #elements}, or null if the index is out of range. */
  public @Nullable Object at(int id, long index) {
    Entry entry = index < 0 ? null : content(id).at(index);
    return entry == null ? null : entry.value();
  }

  /** The entries whose key could have this hash code, if the map's hash function is known. */
  public Optional<Iterable<Entry>> bucketOf(int map, int javaHashCode) {
    return content(map)
        .bucket(javaHashCode)
        .map(bucket -> () -> new CursorIterator<>(bucket.get(), entry -> entry));
  }

  /**
   * The index of an element, or -1.
   *
   * @param slot where the element is in the array behind the collection, which saves a search; or
   *     -1
   */
  public long indexOf(int id, int element, int slot) {
    Content content = content(id);
    Ref wanted = new Ref(element);
    long likely = slot < 0 ? -1 : content.indexOfSlot(slot);
    Entry there = likely < 0 ? null : content.at(likely);
    if (there != null && wanted.equals(there.value())) {
      return likely;
    }
    long index = 0;
    for (Object candidate : elements(id)) {
      if (wanted.equals(candidate)) {
        return index;
      }
      index++;
    }
    return -1;
  }

  /**
   * The entry of a map that is kept in one of its parts: in a node, in a slot of an array, or in
   * the map's own fields.
   */
  public @Nullable Entry entryIn(int map, int part, int slot) {
    HeapClass type = objects.classOf(part);
    if (type.isArray()) {
      return slot < 0 ? null : content(map).inSlot(slot);
    }
    Entry entry = isInternal(type) ? reader.entry(part) : content(part).at(0);
    return hidesPrimitives ? WithoutPrimitives.hide(entry) : entry;
  }

  private Content content(int id) {
    Content content = content(id, 0, true);
    return hidesPrimitives ? new WithoutPrimitives(content) : content;
  }

  /**
   * @param checkSubclasses whether to give up on a subclass that may keep its elements elsewhere
   */
  Content content(int id, int depth, boolean checkSubclasses) {
    int inner = isPlainWrapper(id) ? new Chain(id, this::wrapped).last() : id;
    if (inner == HeapObjects.NONE || depth >= MAX_VIEW_DEPTH || isPlainWrapper(inner)) {
      return Content.UNKNOWN;
    }
    ContainerType type = types.of(objects.classOf(inner));
    Content content = Content.UNKNOWN;
    if (type.layout() instanceof CollectionLayout.Direct direct) {
      content = direct.read(inner);
    } else if (type.layout() instanceof Views.View view) {
      content = view.show(inner, backing -> content(backing, depth + 1, checkSubclasses));
    } else if (type.layout() instanceof BoundRule rule) {
      content = RuledContent.of(rule, inner, depth, new Reading(this, reader, checkSubclasses));
    }
    AddedFields added = checkSubclasses ? type.added() : null;
    return added != null && added.mayHoldElements(inner, content.size(), this::inheritedSize)
        ? Content.UNKNOWN
        : content;
  }

  ContainerType typeOf(int id) {
    return types.of(objects.classOf(id));
  }

  ContainerType typeOf(HeapClass type) {
    return types.of(type);
  }

  private @Nullable BoundRule ruleOf(HeapClass type) {
    return types.of(type).layout() instanceof BoundRule rule ? rule : null;
  }

  private OptionalLong inheritedSize(int id) {
    return kindOf(objects.classOf(id)) == Kind.NONE
        ? OptionalLong.empty()
        : OptionalLong.of(content(id, 0, false).size());
  }

  private boolean isPlainWrapper(int id) {
    return layoutOf(id) instanceof Views.Wrapper && types.of(objects.classOf(id)).added() == null;
  }

  private int wrapped(int id) {
    return isPlainWrapper(id) && layoutOf(id) instanceof Views.Wrapper wrapper
        ? wrapper.inner(id)
        : HeapObjects.NONE;
  }

  private @Nullable CollectionLayout layoutOf(int id) {
    return id == HeapObjects.NONE ? null : types.of(objects.classOf(id)).layout();
  }
}
