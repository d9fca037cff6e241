package dev.heapql.model.collections;

import static dev.heapql.model.collections.ArrayLayouts.between;
import static dev.heapql.model.collections.ArrayLayouts.copies;
import static dev.heapql.model.collections.ArrayLayouts.fields;
import static dev.heapql.model.collections.ArrayLayouts.oneEntry;
import static dev.heapql.model.collections.ArrayLayouts.oneOrTwo;
import static dev.heapql.model.collections.ArrayLayouts.prefix;
import static dev.heapql.model.collections.ArrayLayouts.ring;
import static dev.heapql.model.collections.ArrayLayouts.whole;
import static dev.heapql.model.collections.Containers.Kind.LIST;
import static dev.heapql.model.collections.Containers.Kind.MAP;
import static dev.heapql.model.collections.Containers.Kind.QUEUE;
import static dev.heapql.model.collections.Containers.Kind.SET;
import static dev.heapql.model.collections.LinkedLayouts.chain;
import static dev.heapql.model.collections.SlotLayouts.pairs;
import static dev.heapql.model.collections.SlotLayouts.probedElements;
import static dev.heapql.model.collections.SlotLayouts.probedPairs;
import static dev.heapql.model.collections.Views.entries;
import static dev.heapql.model.collections.Views.keys;
import static dev.heapql.model.collections.Views.reversed;
import static dev.heapql.model.collections.Views.slice;
import static dev.heapql.model.collections.Views.values;
import static dev.heapql.model.collections.Views.wrapper;

import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.collections.Containers.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The table of the platform's collection classes, beside which {@link RuledClasses} has those of
 * libraries. Each has a kind and a recipe for every layout that it has had.
 */
final class KnownTypes {
  private static final String UTIL = "java.util.";
  private static final String CONCURRENT = "java.util.concurrent.";
  private static final String COLLECTIONS = "java.util.Collections$";
  private static final String IMMUTABLE = "java.util.ImmutableCollections$";
  private static final String MESSAGE_QUEUE = "android.os.MessageQueue";
  private static final String OUTER = "this$0";

  private static final Map<String, Declaration> TABLE = new HashMap<>();

  record Declaration(Kind kind, List<LayoutFactory> recipes) {}

  static {
    abstractClasses();
    lists();
    queues();
    mapsAndSets();
    smallAndImmutable();
    wrappers();
    viewsOfMaps();
    sequencedViews();
    environment();
    jdkInternals();
    android();
  }

  private KnownTypes() {}

  /** These give a kind to classes whose layout is unknown. A mere collection counts as a list. */
  private static void abstractClasses() {
    add(LIST, UTIL + "AbstractCollection");
    add(SET, UTIL + "AbstractSet");
    add(QUEUE, UTIL + "AbstractQueue");
    add(MAP, UTIL + "AbstractMap");
    add(LIST, IMMUTABLE + "AbstractImmutableList");
    add(SET, IMMUTABLE + "AbstractImmutableSet");
  }

  private static void lists() {
    add(
        LIST,
        UTIL + "ArrayList",
        ring("array", "firstIndex", "size"),
        between("array", "firstIndex", "lastIndex"),
        prefix("elementData|array", "size"));
    add(LIST, UTIL + "Vector", prefix("elementData", "elementCount"));
    add(LIST, UTIL + "Arrays$ArrayList", whole("a"));
    add(
        LIST,
        UTIL + "LinkedList",
        chain("first", "size", LinkedLayouts::item),
        LinkedLayouts.ring("header|voidLink", "size"));
    add(LIST, CONCURRENT + "CopyOnWriteArrayList", whole("array|elements"));
    add(Kind.ARRAY, CONCURRENT + "atomic.AtomicReferenceArray", whole("array"));
    add(LIST, UTIL + "ArrayList$SubList", slice("root|this$0", "offset"));
    add(LIST, UTIL + "AbstractList$SubList", slice("root", "offset"));
    add(LIST, UTIL + "AbstractList$SubAbstractList", slice("fullList", "offset"));
    add(LIST, UTIL + "SubList", slice("l", "offset"));
    add(LIST, CONCURRENT + "CopyOnWriteArrayList$COWSubList", slice("l|this$0", "offset"));
    add(LIST, CONCURRENT + "CopyOnWriteArrayList$Reversed", reversed("base"));
    add(LIST, UTIL + "ReverseOrderListView", reversed("base"));
    add(LIST, UTIL + "LinkedList$ReverseOrderLinkedListView", reversed("list"));
  }

  private static void queues() {
    add(QUEUE, UTIL + "ArrayDeque", between("elements", "head", "tail"));
    add(QUEUE, UTIL + "PriorityQueue", prefix("queue|elements", "size"));
    add(QUEUE, UTIL + "ReverseOrderDequeView", reversed("base"));
    add(QUEUE, CONCURRENT + "ArrayBlockingQueue", ring("items", "takeIndex", "count"));
    add(QUEUE, CONCURRENT + "PriorityBlockingQueue", prefix("queue", "size"), wrapper("q"));
    add(QUEUE, CONCURRENT + "DelayQueue", wrapper("q"));
    add(
        QUEUE,
        CONCURRENT + "ScheduledThreadPoolExecutor$DelayedWorkQueue",
        prefix("queue", "size"),
        wrapper("dq"));
    add(
        QUEUE,
        CONCURRENT + "LinkedBlockingQueue",
        chain("head", "count", LinkedLayouts::queuedItem));
    add(QUEUE, CONCURRENT + "LinkedBlockingDeque", chain("first", "count", LinkedLayouts::item));
    add(QUEUE, CONCURRENT + "ConcurrentLinkedQueue", chain("head", "", LinkedLayouts::queuedItem));
    add(QUEUE, CONCURRENT + "ConcurrentLinkedDeque", LinkedLayouts.concurrentDeque());
    add(QUEUE, CONCURRENT + "LinkedTransferQueue", LinkedLayouts.transferQueue());
    add(QUEUE, CONCURRENT + "SynchronousQueue", fields());
  }

  private static void mapsAndSets() {
    add(MAP, UTIL + "HashMap", HashLayouts.hashMap());
    add(MAP, UTIL + "LinkedHashMap", HashLayouts.linkedHashMap());
    add(MAP, UTIL + "Hashtable", HashLayouts.hashtable());
    add(MAP, UTIL + "Properties", wrapper("map"), HashLayouts.properties());
    add(MAP, UTIL + "jar.Attributes", wrapper("map"));
    add(MAP, UTIL + "WeakHashMap", HashLayouts.weakHashMap());
    add(MAP, UTIL + "IdentityHashMap", probedPairs("table|elementData"));
    add(MAP, UTIL + "EnumMap", SlotLayouts.enumMap());
    add(MAP, UTIL + "TreeMap", LinkedLayouts.tree());
    add(MAP, CONCURRENT + "ConcurrentHashMap", HashLayouts.concurrent(), HashLayouts.segmented());
    add(MAP, CONCURRENT + "ConcurrentSkipListMap", LinkedLayouts.skipList());
    add(MAP, "java.lang.ThreadLocal$ThreadLocalMap", HashLayouts.threadLocalMap());
    add(SET, UTIL + "HashSet", keys("map|backingMap"));
    add(SET, UTIL + "TreeSet", keys("m|backingMap"));
    add(SET, CONCURRENT + "ConcurrentSkipListSet", keys("m"));
    add(SET, CONCURRENT + "CopyOnWriteArraySet", wrapper("al"));
    for (String size : List.of("Regular", "Jumbo", "Mini", "Huge")) {
      add(SET, UTIL + size + "EnumSet", SlotLayouts.enumSet());
    }
  }

  private static void smallAndImmutable() {
    add(LIST, COLLECTIONS + "EmptyList", fields());
    add(SET, COLLECTIONS + "EmptySet", fields());
    add(MAP, COLLECTIONS + "EmptyMap", fields());
    add(LIST, COLLECTIONS + "SingletonList", fields("element"));
    add(SET, COLLECTIONS + "SingletonSet", fields("element"));
    add(MAP, COLLECTIONS + "SingletonMap", oneEntry("k", "v"));
    add(LIST, COLLECTIONS + "CopiesList", copies("element", "n"));
    add(LIST, IMMUTABLE + "List0", fields());
    add(LIST, IMMUTABLE + "List1", fields("e0"));
    add(LIST, IMMUTABLE + "List2", fields("e0", "e1"));
    add(LIST, IMMUTABLE + "List12", oneOrTwo());
    add(LIST, IMMUTABLE + "ListN", whole("elements"));
    add(LIST, IMMUTABLE + "SubList", slice("root", "offset"));
    add(SET, IMMUTABLE + "Set0", fields());
    add(SET, IMMUTABLE + "Set1", fields("e0"));
    add(SET, IMMUTABLE + "Set2", fields("e0", "e1"));
    add(SET, IMMUTABLE + "Set12", oneOrTwo());
    add(SET, IMMUTABLE + "SetN", probedElements("elements"));
    add(MAP, IMMUTABLE + "Map0", fields());
    add(MAP, IMMUTABLE + "Map1", oneEntry("k0", "v0"));
    add(MAP, IMMUTABLE + "MapN", probedPairs("table"));
    add(SET, IMMUTABLE + "MapN$1", entries(OUTER));
    add(MAP, UTIL + "stream.Collectors$Partition", ArrayLayouts.partition());
    add(SET, UTIL + "stream.Collectors$Partition$1", entries(OUTER));
  }

  private static void wrappers() {
    for (String guard : List.of("Unmodifiable", "Synchronized", "Checked")) {
      add(LIST, COLLECTIONS + guard + "Collection", wrapper("c"));
      add(SET, COLLECTIONS + guard + "Set", wrapper("c"));
      add(MAP, COLLECTIONS + guard + "Map", wrapper("m"));
    }
    add(SET, COLLECTIONS + "CheckedMap$CheckedEntrySet", wrapper("s"));
    add(SET, COLLECTIONS + "UnmodifiableSequencedSet", wrapper("c"));
    add(QUEUE, COLLECTIONS + "CheckedQueue", wrapper("c"));
    add(QUEUE, COLLECTIONS + "AsLIFOQueue", wrapper("q"));
    add(SET, COLLECTIONS + "SetFromMap", keys("m|map"));
  }

  private static void viewsOfMaps() {
    for (String map :
        List.of(
            "HashMap$",
            "LinkedHashMap$Linked",
            "Hashtable$",
            "WeakHashMap$",
            "IdentityHashMap$",
            "EnumMap$")) {
      add(SET, UTIL + map + "KeySet", keys(OUTER));
      add(LIST, UTIL + map + "Values", values(OUTER));
      add(SET, UTIL + map + "EntrySet", entries(OUTER));
    }
    add(LIST, UTIL + "Hashtable$ValueCollection", values(OUTER));
    add(SET, UTIL + "AbstractMap$1", keys(OUTER));
    add(LIST, UTIL + "AbstractMap$2", values(OUTER));
    add(SET, UTIL + "Properties$EntrySet", wrapper("entrySet"));

    for (String map :
        List.of(
            UTIL + "TreeMap$",
            CONCURRENT + "ConcurrentSkipListMap$",
            CONCURRENT + "ConcurrentHashMap$")) {
      add(SET, map + "KeySet", keys("m|this$0"));
      add(LIST, map + "Values", values("m|this$0"));
      add(SET, map + "EntrySet", entries("m|this$0"));
    }
    add(SET, CONCURRENT + "ConcurrentHashMap$KeySetView", keys("map"));
    add(LIST, CONCURRENT + "ConcurrentHashMap$ValuesView", values("map"));
    add(SET, CONCURRENT + "ConcurrentHashMap$EntrySetView", entries("map"));
    add(SET, UTIL + "TreeMap$NavigableSubMap$EntrySetView", entries(OUTER));
    add(MAP, UTIL + "TreeMap$AscendingSubMap", SortedRanges.range(false));
    add(MAP, UTIL + "TreeMap$DescendingSubMap", SortedRanges.range(true));
    add(MAP, CONCURRENT + "ConcurrentSkipListMap$SubMap", SortedRanges.range(false));
  }

  /** The views that came with Java 21. */
  private static void sequencedViews() {
    add(MAP, UTIL + "LinkedHashMap$ReversedLinkedHashMapView", reversed("base"));
    add(SET, UTIL + "LinkedHashSet$1ReverseLinkedHashSetView", reversed(OUTER));
    add(SET, UTIL + "ReverseOrderSortedSetView", reversed("base"));
    add(MAP, UTIL + "ReverseOrderSortedMapView", reversed("base"));
    add(SET, UTIL + "ReverseOrderSortedMapView$1", keys(OUTER));
    add(LIST, UTIL + "ReverseOrderSortedMapView$2", values(OUTER));
    add(SET, UTIL + "ReverseOrderSortedMapView$3", entries(OUTER));
    add(MAP, UTIL + "ReverseOrderSortedMapView$Submap", SortedRanges.reversedRange());
    add(SET, UTIL + "ReverseOrderSortedMapView$Submap$2", entries("this$1"));
    add(SET, UTIL + "ReverseOrderSortedSetView$Subset", SortedRanges.reversedRange());
    add(SET, UTIL + "SequencedMap$1SeqKeySet", keys(OUTER));
    add(LIST, UTIL + "SequencedMap$1SeqValues", values(OUTER));
    add(SET, UTIL + "SequencedMap$1SeqEntrySet", entries(OUTER));
  }

  /** What {@code System.getenv()} gives on Unix. On Windows it is a HashMap. */
  private static void environment() {
    String view = "java.lang.ProcessEnvironment$String";
    add(MAP, view + "Environment", Views.unwrapping("m", "str"));
    add(SET, view + "KeySet", Views.unwrapping("s", "str"));
    add(LIST, view + "Values", Views.unwrapping("c", "str"));
    add(SET, view + "EntrySet", Views.sizeOf("s"));
  }

  /** Nearly every JVM has these, and they would leave any question about all sizes in doubt. */
  private static void jdkInternals() {
    add(MAP, "sun.util.PreHashedMap", ArrayLayouts.sizeOnly("size"));
    add(MAP, "sun.misc.SoftCache", Views.sizeOf("hash"));
    add(MAP, "jdk.internal.util.ReferencedKeyMap", Views.sizeOf("map"));
    add(SET, "jdk.internal.util.ReferencedKeySet", Views.sizeOf("map"));
    for (String anonymous : List.of("2", "3")) {
      add(
          LIST,
          "sun.security.jca.ProviderList$" + anonymous,
          ArrayLayouts.sizeOfOuterArray("configs"));
    }
  }

  private static void android() {
    for (String home :
        List.of("android.util.", "android.support.v4.util.", "androidx.collection.")) {
      add(MAP, home + "ArrayMap", pairs("mArray|array", "mSize|size"));
      add(MAP, home + "SimpleArrayMap", pairs("mArray|array", "mSize|size"));
      add(SET, home + "ArraySet", prefix("mArray|array", "mSize|_size"));
      for (String sparse :
          List.of(
              "SparseArray",
              "SparseArrayCompat",
              "SparseIntArray",
              "SparseLongArray",
              "SparseBooleanArray",
              "LongSparseArray",
              "LongSparseLongArray")) {
        add(MAP, home + sparse, SlotLayouts.sparse());
      }
    }
    for (String home : List.of("android.arch.core.internal.", "androidx.arch.core.internal.")) {
      add(MAP, home + "SafeIterableMap", chain("mStart", "mSize", InternalsReader::entry));
    }
    add(LIST, "android.net.Uri$PathSegments", prefix("segments", "size"));
    add(QUEUE, MESSAGE_QUEUE, MessageQueues.recipe());
    add(MAP, "java.lang.ThreadLocal$Values", SlotLayouts.threadLocalValues());
  }

  private static void add(Kind kind, String className, LayoutFactory... recipes) {
    TABLE.put(className, new Declaration(kind, List.of(recipes)));
  }

  static @Nullable Declaration declarationOf(HeapClass type) {
    Declaration known = TABLE.get(type.name());
    return known == null || isNumberedOtherwise(type) ? null : known;
  }

  /** An anonymous class's number may go to one that is no collection in another release. */
  private static boolean isNumberedOtherwise(HeapClass type) {
    return isAnonymous(type) && !type.isA(UTIL + "AbstractCollection");
  }

  static boolean isAnonymous(HeapClass type) {
    return type.name().matches(".*\\$\\d+");
  }

  static boolean isListed(String className) {
    return TABLE.containsKey(className);
  }

  static boolean hasLayout(String className) {
    Declaration declaration = TABLE.get(className);
    return declaration != null && !declaration.recipes().isEmpty();
  }

  /**
   * Whether the fields that a collection has from this class are of no interest to its users. Those
   * of a MessageQueue are: Android's programmers know a queued message by them.
   */
  static boolean hidesFields(HeapClass owner) {
    String name = owner.name();
    return name.startsWith(UTIL) || (TABLE.containsKey(name) && !name.equals(MESSAGE_QUEUE));
  }
}
