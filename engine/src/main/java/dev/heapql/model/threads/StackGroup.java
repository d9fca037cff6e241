package dev.heapql.model.threads;

import dev.heapql.model.objects.Ref;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Threads that are in one state, and have the same calls at the same lines. There is at least one.
 */
public record StackGroup(List<Ref> threads) {
  private static final Pattern NUMBER = Pattern.compile("\\d+");
  private static final int MOST_PATTERNS = 3;

  /**
   * @param names tells apart the threads whose stacks the dump lacks; null for the others
   */
  private record Key(
      @Nullable String state, CallStack stack, boolean lacksStack, @Nullable String names) {}

  /** Groups some threads. The largest group comes first, and equal ones keep their order. */
  public static List<StackGroup> group(Threads all, Collection<Ref> chosen) {
    List<Ref> threads = List.copyOf(chosen);
    Key[] keys = new Key[threads.size()];
    Parallel.forBlocks(
        keys.length,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            Job.checkpoint(i);
            keys[i] = keyOf(all, threads.get(i).id());
          }
        });
    Map<Key, List<Ref>> groups = new LinkedHashMap<>();
    for (int i = 0; i < keys.length; i++) {
      groups.computeIfAbsent(keys[i], absent -> new ArrayList<>()).add(threads.get(i));
    }
    return groups.values().stream()
        .sorted(Comparator.<List<Ref>>comparingInt(List::size).reversed())
        .map(StackGroup::new)
        .toList();
  }

  /** The thread that stands for all of them. */
  public int first() {
    return threads.get(0).id();
  }

  /**
   * The commonest names, as in {@code pool-#-thread-#, main}: numbers are left out where several
   * threads differ only in them. Null if the dump lacks a name.
   */
  public @Nullable String names(Threads all) {
    Map<String, List<String>> byPattern = new LinkedHashMap<>();
    for (Ref thread : threads) {
      String name = all.name(thread.id());
      if (name == null) {
        return null;
      }
      byPattern.computeIfAbsent(patternOf(name), absent -> new ArrayList<>()).add(name);
    }
    String commonest =
        byPattern.values().stream()
            .sorted(Comparator.<List<String>>comparingInt(List::size).reversed())
            .limit(MOST_PATTERNS)
            .map(StackGroup::describe)
            .collect(Collectors.joining(", "));
    return byPattern.size() > MOST_PATTERNS ? commonest + ", …" : commonest;
  }

  /** Keeps the numbers that all of the names share, such as the port in a pool's name. */
  private static String describe(List<String> likeNames) {
    String first = likeNames.get(0);
    if (first.isEmpty()) {
      return "(unnamed)";
    }
    List<String> shared = new ArrayList<>(numbersIn(first));
    for (String name : likeNames) {
      List<String> numbers = numbersIn(name);
      for (int i = 0; i < shared.size(); i++) {
        if (i >= numbers.size() || !numbers.get(i).equals(shared.get(i))) {
          shared.set(i, "#");
        }
      }
    }
    Iterator<String> replacements = shared.iterator();
    return NUMBER.matcher(first).replaceAll(number -> replacements.next());
  }

  private static List<String> numbersIn(String name) {
    return NUMBER.matcher(name).results().map(MatchResult::group).toList();
  }

  private static Key keyOf(Threads all, int thread) {
    boolean lacksStack = all.lacksStack(thread);
    String name = lacksStack ? all.name(thread) : null;
    return new Key(
        all.state(thread), all.stackOf(thread), lacksStack, name == null ? null : patternOf(name));
  }

  private static String patternOf(String name) {
    return NUMBER.matcher(name).replaceAll("#");
  }
}
