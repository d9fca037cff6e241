package dev.heapql.model.collections;

import dev.heapql.model.collections.Containers.Kind;
import java.lang.reflect.Method;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Queue;
import java.util.Set;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.WeakHashMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Holds each kind of collection, beside what the JVM's own iteration of it gave. */
@SuppressWarnings({"JdkObsolete", "UnusedVariable"})
final class EveryCollection {
  /** Keys are null unless it is a map. */
  static final class Sample {
    Object collection;
    Object[] keys;
    Object[] values;
    boolean ordered;
    String kind;
  }

  /** Collides with all others, so that buckets become trees. */
  record Colliding(int number) implements Comparable<Colliding> {
    @Override
    public int hashCode() {
      return 7;
    }

    @Override
    public int compareTo(Colliding other) {
      return Integer.compare(number, other.number);
    }
  }

  /** Has fields with the names of HashMap's own. */
  static final class Shadowing extends HashMap<Object, Object> {
    private static final long serialVersionUID = 1;
    final int size = -5;
    final String table = "oak";
  }

  static final class Homemade extends AbstractMap<String, String> {
    @Override
    public Set<Map.Entry<String, String>> entrySet() {
      return Set.of(Map.entry("a", "b"));
    }
  }

  private static final List<String> WORDS = IntStream.range(0, 40).mapToObj(i -> "w" + i).toList();

  static final List<Sample> SAMPLES = new ArrayList<>();
  static Object[] unreadable;
  static Map<String, String> sized;

  private EveryCollection() {}

  public static void main(String[] arguments) throws ReflectiveOperationException {
    lists();
    queues();
    sets();
    maps();
    TreeMap<String, String> backwards = filled(new TreeMap<>(Comparator.reverseOrder()));
    unreadable =
        new Object[] {
          new Homemade(), Collections.unmodifiableMap(new Homemade()), backwards.headMap("w3")
        };
    sized = new HashMap<>(100);
    sized.put("one", "entry");
    System.setProperty("every.collection", "présent");
  }

  private static void lists() throws ReflectiveOperationException {
    List<String> withNull = new ArrayList<>(WORDS);
    withNull.add(3, null);
    Stack<String> stack = new Stack<>();
    stack.addAll(WORDS);
    for (List<String> list :
        List.of(
            withNull,
            new LinkedList<>(withNull),
            new Vector<>(withNull),
            stack,
            new CopyOnWriteArrayList<>(withNull),
            Arrays.asList(WORDS.toArray(String[]::new)),
            List.copyOf(WORDS),
            Collections.nCopies(30, "same"),
            Collections.unmodifiableList(withNull),
            Collections.synchronizedList(new LinkedList<>(WORDS)),
            Collections.checkedList(withNull, String.class))) {
      add(list, list.subList(2, 20), list.subList(2, 20).subList(3, 9));
      addReversed(list, List.class);
    }
    add(
        new ArrayList<>(),
        new LinkedList<>(),
        Collections.emptyList(),
        Collections.singletonList("a"),
        List.of(),
        List.of("a"),
        List.of("a", "b"),
        Collections.unmodifiableCollection(new HashSet<>(WORDS)));
    Collection<String> nested = withNull;
    for (int i = 0; i < 300; i++) {
      nested = Collections.synchronizedCollection(nested);
    }
    add(nested);
  }

  private static void queues() throws ReflectiveOperationException {
    for (Queue<String> queue :
        List.<Queue<String>>of(
            new ArrayDeque<>(),
            new PriorityQueue<>(),
            new ArrayBlockingQueue<>(45),
            new LinkedBlockingQueue<>(),
            new LinkedBlockingDeque<>(),
            new PriorityBlockingQueue<>(),
            new ConcurrentLinkedQueue<>(),
            new ConcurrentLinkedDeque<>(),
            new LinkedTransferQueue<>(),
            Collections.asLifoQueue(new ArrayDeque<>()),
            Collections.checkedQueue(new ArrayDeque<>(), String.class))) {
      queue.addAll(WORDS);
      // Takes circular buffers round their end, and leaves spent nodes in chains.
      for (int i = 0; i < 25; i++) {
        queue.add(queue.remove());
      }
      queue.remove("w30");
      if (queue instanceof Deque<String> deque) {
        deque.addFirst("first");
        addReversed(deque, Deque.class);
      }
      add(queue);
    }
    ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1);
    DelayQueue<Delayed> delayed = new DelayQueue<>();
    delayed.add(timer.schedule(() -> {}, 1, TimeUnit.DAYS));
    add(timer.getQueue(), delayed, new SynchronousQueue<>(), new ArrayDeque<>());
  }

  private static void sets() {
    Set<String> ofKeys = ConcurrentHashMap.newKeySet();
    Set<String> ofMap = Collections.newSetFromMap(new IdentityHashMap<>());
    ofKeys.addAll(WORDS);
    ofMap.addAll(WORDS);
    TreeSet<String> sorted = new TreeSet<>(WORDS);
    add(
        ofKeys,
        ofMap,
        sorted,
        sorted.descendingSet(),
        sorted.subSet("w2", "w3"),
        new HashSet<>(WORDS),
        new LinkedHashSet<>(WORDS),
        new ConcurrentSkipListSet<>(WORDS),
        new CopyOnWriteArraySet<>(WORDS),
        Collections.unmodifiableSortedSet(sorted),
        Collections.synchronizedSet(sorted),
        Collections.emptySet(),
        Collections.singleton("a"),
        Set.of(),
        Set.of("a"),
        Set.of("a", "b"),
        Set.copyOf(WORDS),
        EnumSet.of(TimeUnit.DAYS, TimeUnit.SECONDS),
        EnumSet.range(Character.UnicodeScript.GREEK, Character.UnicodeScript.BRAILLE),
        EnumSet.complementOf(EnumSet.of(Character.UnicodeScript.LATIN)));
  }

  private static void maps() throws ReflectiveOperationException {
    for (Map<Object, Object> map :
        List.<Map<Object, Object>>of(
            new HashMap<>(),
            new LinkedHashMap<>(),
            new Shadowing(),
            new WeakHashMap<>(),
            new IdentityHashMap<>())) {
      filled(map).put(null, null);
      add(map, map.keySet(), map.values());
    }
    for (Map<Object, Object> map :
        List.<Map<Object, Object>>of(
            new Hashtable<>(),
            new Properties(),
            new TreeMap<>(),
            new ConcurrentHashMap<>(),
            new ConcurrentSkipListMap<>())) {
      add(filled(map), map.keySet(), map.values());
    }
    for (Map<Object, Object> map :
        List.<Map<Object, Object>>of(
            new HashMap<>(), new LinkedHashMap<>(), new ConcurrentHashMap<>())) {
      IntStream.range(0, 100).forEach(i -> map.put(new Colliding(i), "c" + i));
      add(filled(map));
    }
    TreeMap<String, String> tree = filled(new TreeMap<>());
    ConcurrentSkipListMap<String, String> skipList = new ConcurrentSkipListMap<>(tree);
    add(
        tree.entrySet(),
        filled(new HashMap<>()).entrySet(),
        tree.descendingMap(),
        tree.subMap("w1", false, "w3", true),
        tree.tailMap("w35"),
        skipList.headMap("w2"),
        skipList.descendingMap());
    addReversed(filled(new LinkedHashMap<>()), LinkedHashMap.class);
    Map<TimeUnit, String> byUnit = new EnumMap<>(Map.of(TimeUnit.DAYS, "d"));
    byUnit.put(TimeUnit.SECONDS, null);
    add(
        byUnit,
        new HashMap<>(),
        new ConcurrentHashMap<>(),
        new ConcurrentSkipListMap<>(),
        new TreeMap<>(),
        Collections.emptyMap(),
        Collections.singletonMap("k", "v"),
        Map.of(),
        Map.of("k", "v"),
        Map.copyOf(tree),
        Collections.unmodifiableMap(tree),
        Collections.synchronizedNavigableMap(tree),
        Collections.checkedMap(tree, String.class, String.class));
    Map<Integer, String> contended = new ConcurrentHashMap<>();
    IntStream.range(0, 20_000).parallel().forEach(i -> contended.put(i, "x"));
    add(contended);
  }

  private static <M extends Map<? super String, ? super String>> M filled(M map) {
    WORDS.forEach(word -> map.put(word, word.toUpperCase(Locale.ROOT)));
    map.remove("w7");
    return map;
  }

  /** Reversed views came with Java 21. */
  private static void addReversed(Object forward, Class<?> type)
      throws ReflectiveOperationException {
    for (Method method : type.getMethods()) {
      if (method.getName().equals("reversed") && !method.isBridge()) {
        add(method.invoke(forward));
      }
    }
  }

  private static void add(Object... collections) {
    for (Object collection : collections) {
      Sample sample = new Sample();
      sample.collection = collection;
      sample.kind = kindOf(collection).name();
      // The JDK shuffles these anew in each run.
      sample.ordered = !collection.getClass().getName().matches(".*\\$(Set12|SetN|MapN)");
      if (collection instanceof Map<?, ?> map) {
        sample.keys = iterated(map.keySet());
        sample.values = iterated(map.values());
      } else {
        sample.values = iterated((Collection<?>) collection);
      }
      SAMPLES.add(sample);
    }
  }

  /** Not by a stream, which takes a WeakHashMap in another order. */
  private static Object[] iterated(Collection<?> collection) {
    List<Object> elements = new ArrayList<>();
    collection.iterator().forEachRemaining(elements::add);
    return elements.toArray();
  }

  private static Kind kindOf(Object collection) {
    if (collection instanceof Map) {
      return Kind.MAP;
    }
    if (collection instanceof Set) {
      return Kind.SET;
    }
    return collection instanceof Queue && !(collection instanceof List) ? Kind.QUEUE : Kind.LIST;
  }
}
