package dev.heapql.model.collections;

import java.lang.reflect.Method;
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
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.jar.Attributes;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes every view and wrapper that the running JDK offers of each of its collections, and of those
 * views in turn, and keeps each beside the size that it gave.
 */
@SuppressWarnings({"IdentityHashMapUsage", "JdkObsolete", "UnusedVariable"})
final class EveryView {
  private static final int DEEPEST = 3;
  private static final List<String> WORDS = List.of("a", "b", "c", "d", "e", "f", "g");
  private static final Set<String> VIEWS =
      Set.of(
          "keySet",
          "values",
          "entrySet",
          "reversed",
          "descendingMap",
          "descendingSet",
          "descendingKeySet",
          "navigableKeySet",
          "sequencedKeySet",
          "sequencedValues",
          "sequencedEntrySet",
          "subList",
          "subMap",
          "headMap",
          "tailMap",
          "subSet",
          "headSet",
          "tailSet");

  record Sized(Object collection, int expected, String origin) {}

  static final List<Sized> ALL = new ArrayList<>();

  private EveryView() {}

  public static void main(String[] arguments) {
    List<Sized> level = seeds().map(seed -> sized(seed, seed.getClass().getName())).toList();
    Set<List<Object>> seen = new HashSet<>();
    ALL.addAll(level);
    for (int depth = 0; depth < DEEPEST; depth++) {
      List<Sized> next = new ArrayList<>();
      for (Sized backing : level) {
        for (Sized view : viewsOf(backing)) {
          if (seen.add(
              List.of(
                  backing.collection().getClass(),
                  view.collection().getClass(),
                  view.expected()))) {
            next.add(view);
          }
        }
      }
      ALL.addAll(next);
      level = next;
    }
  }

  private static Stream<Object> seeds() {
    Map<String, String> entries =
        WORDS.stream().collect(Collectors.toMap(word -> word, word -> word));
    Properties properties = new Properties();
    properties.putAll(entries);
    Attributes attributes = new Attributes();
    attributes.putValue("a", "b");
    return Stream.of(
        new ArrayList<>(WORDS),
        new LinkedList<>(WORDS),
        new Vector<>(WORDS),
        new CopyOnWriteArrayList<>(WORDS),
        Arrays.asList(WORDS.toArray()),
        WORDS,
        Collections.nCopies(7, "a"),
        new ArrayDeque<>(WORDS),
        new PriorityQueue<>(WORDS),
        new LinkedBlockingDeque<>(WORDS),
        new ConcurrentLinkedDeque<>(WORDS),
        new HashSet<>(WORDS),
        new LinkedHashSet<>(WORDS),
        new TreeSet<>(WORDS),
        new ConcurrentSkipListSet<>(WORDS),
        new CopyOnWriteArraySet<>(WORDS),
        Set.copyOf(WORDS),
        EnumSet.allOf(TimeUnit.class),
        new HashMap<>(entries),
        new LinkedHashMap<>(entries),
        new TreeMap<>(entries),
        new Hashtable<>(entries),
        new WeakHashMap<>(entries),
        new IdentityHashMap<>(entries),
        new ConcurrentHashMap<>(entries),
        new ConcurrentSkipListMap<>(entries),
        new EnumMap<>(Map.of(TimeUnit.DAYS, "a", TimeUnit.HOURS, "b")),
        Map.copyOf(entries),
        Map.of("a", "b"),
        Collections.singletonMap("a", "b"),
        Collections.emptyNavigableMap(),
        properties,
        attributes,
        System.getenv(),
        new ProcessBuilder().environment(),
        WORDS.stream().collect(Collectors.partitioningBy(String::isEmpty)));
  }

  private static List<Sized> viewsOf(Sized backing) {
    List<Sized> views = new ArrayList<>();
    Object collection = backing.collection();
    for (Class<?> type :
        List.of(
            List.class,
            Deque.class,
            SortedSet.class,
            NavigableSet.class,
            LinkedHashSet.class,
            Map.class,
            SortedMap.class,
            NavigableMap.class,
            LinkedHashMap.class)) {
      for (Method method : type.getMethods()) {
        if (VIEWS.contains(method.getName()) && method.getDeclaringClass().isInstance(collection)) {
          call(method, backing).ifPresent(views::add);
        }
      }
    }
    for (Method method : Collections.class.getMethods()) {
      if (method.getName().matches("(unmodifiable|synchronized|checked|asLifo).*")
          && method.getParameterTypes()[0].isInstance(collection)) {
        call(method, backing).ifPresent(views::add);
      }
    }
    views.sort(Comparator.comparing(Sized::origin));
    return views;
  }

  private static Optional<Sized> call(Method method, Sized backing) {
    Iterator<String> bounds = List.of("b", "f").iterator();
    Iterator<Integer> indexes = List.of(1, 3).iterator();
    Function<Class<?>, Object> argument =
        type -> {
          if (type == Object.class) {
            return bounds.next();
          }
          if (type == int.class) {
            return indexes.next();
          }
          if (type == boolean.class) {
            return true;
          }
          return type == Class.class ? Object.class : backing.collection();
        };
    try {
      Object view =
          method.invoke(
              backing.collection(),
              Arrays.stream(method.getParameterTypes()).map(argument).toArray());
      return Optional.of(sized(view, backing.origin() + " " + method.getName()));
    } catch (ReflectiveOperationException | ClassCastException outOfRange) {
      return Optional.empty();
    }
  }

  private static Sized sized(Object collection, String origin) {
    return new Sized(
        collection,
        collection instanceof Map<?, ?> map ? map.size() : ((Collection<?>) collection).size(),
        origin);
  }
}
