package dev.heapql.watch;

import static java.util.Objects.requireNonNull;

import dev.heapql.Heap;
import dev.heapql.HeapObject;
import dev.heapql.HeapPath;
import dev.heapql.HeapQlException;
import dev.heapql.Row;
import dev.heapql.work.Amounts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Finds in a dump of this JVM why watched objects have survived. */
record SurvivorAnalysis(
    List<Watch> survivors, List<Watch> ignoredHolders, @Nullable Path keptDumps) {
  private static final int MOST_TRACES = 10;

  private static final String WATCHED =
      "select w.key, w.referent object from instances(%s) w where w.key in $keys and w.referent is not null"
          .formatted(Watch.class.getName());

  /**
   * A path's ends are exempt from {@code avoiding}, so it is the holders' references that it
   * avoids.
   */
  private static final String PATHS =
      "select target, steps, shape from (paths to $watched avoiding references(from $ignored))";

  /** The objects that leak in one way, with the path to the first of them. */
  private record Leak(HeapPath path, List<HeapObject> objects) {}

  void failIfLeaked() {
    // File channels refuse to work on an interrupted thread, and a test may well leave it so.
    boolean interrupted = Thread.interrupted();
    try (SelfDump dump = new SelfDump();
        Heap heap = dump.take()) {
      Map<HeapObject, String> descriptions = objectsOf(survivors, heap);
      List<Leak> leaks = leaks(heap, descriptions.keySet());
      if (!leaks.isEmpty()) {
        throw new AssertionError(explain(leaks, descriptions) + "\n\n" + dumpLocation(dump));
      }
    } catch (IOException | HeapQlException | IllegalArgumentException e) {
      throw new AssertionError(
          headline(survivors.size()) + " The heap could not be examined: " + e.getMessage(), e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private List<Leak> leaks(Heap heap, Set<HeapObject> watched) {
    Set<HeapObject> ignored = objectsOf(ignoredHolders, heap).keySet();
    Map<String, Leak> byShape = new LinkedHashMap<>();
    for (Row row : heap.query(PATHS, Map.of("watched", watched, "ignored", ignored))) {
      byShape
          .computeIfAbsent(
              requireNonNull(row.getString("shape")),
              shape -> new Leak(requireNonNull(row.getPath("steps")), new ArrayList<>()))
          .objects()
          .add(requireNonNull(row.getObject("target")));
    }
    return List.copyOf(byShape.values());
  }

  /** The referents of some watches as the dump has them, each with its description. */
  private static Map<HeapObject, String> objectsOf(List<Watch> watches, Heap heap) {
    Map<Long, String> descriptions = new HashMap<>();
    watches.forEach(watch -> descriptions.put(watch.key, watch.description));
    Map<HeapObject, String> objects = new LinkedHashMap<>();
    for (Row row : heap.query(WATCHED, Map.of("keys", descriptions.keySet()))) {
      objects.put(
          requireNonNull(row.getObject("object")),
          requireNonNull(descriptions.get(row.getLong("key"))));
    }
    return objects;
  }

  private static String explain(List<Leak> leaks, Map<HeapObject, String> descriptions) {
    StringJoiner message = new StringJoiner("\n\n");
    message.add(headline(leaks.stream().mapToInt(leak -> leak.objects().size()).sum()));
    for (Leak leak : leaks.subList(0, Math.min(MOST_TRACES, leaks.size()))) {
      message.add(
          title(leak, descriptions.getOrDefault(leak.path().target(), "")) + "\n" + leak.path());
    }
    if (leaks.size() > MOST_TRACES) {
      message.add("Traces left out: " + (leaks.size() - MOST_TRACES) + ".");
    }
    // The names of threads are the program's, and a terminal would obey what is in them.
    return message.toString().replaceAll("[\\p{Cc}&&[^\\n]]", "?");
  }

  private static String title(Leak leak, String description) {
    HeapObject target = leak.path().target();
    int others = leak.objects().size() - 1;
    return String.format(
        Locale.ROOT,
        "%s retains %,d bytes%s:",
        description.isEmpty() ? target.className() : description + " (" + target.className() + ")",
        target.retainedSize(),
        others == 0 ? "" : ", and " + others + " more like it leaked in the same way");
  }

  private static String headline(int count) {
    return Amounts.count(count, "watched object was", "watched objects were") + " not collected.";
  }

  private String dumpLocation(SelfDump dump) {
    if (keptDumps == null) {
      return "-D" + LeakWatcher.KEEP_DUMPS_PROPERTY + "=FOLDER keeps the heap dump.";
    }
    try {
      return "The heap dump is " + dump.keepIn(keptDumps);
    } catch (IOException e) {
      return "The heap dump could not be kept in " + keptDumps + ": " + e;
    }
  }
}
