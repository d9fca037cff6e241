package dev.heapql.model.threads;

import static dev.heapql.model.objects.HeapObjects.NONE;

import dev.heapql.model.threads.Waits.Answer;
import dev.heapql.model.threads.Waits.Unknown;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The cycles of the wait-for graph, in which each thread has at most one edge: to an owner. */
public final class Deadlocks {
  private final IntSet visited = new IntOpenHashSet();
  private final IntSet inCycle = new IntOpenHashSet();
  private final Map<Integer, Unknown> undecided = new HashMap<>();

  Deadlocks(int[] threads, IntFunction<Answer> ownerOf) {
    for (int thread : threads) {
      followOwners(thread, ownerOf);
    }
  }

  /** Whether a thread is on a cycle. One that only waits behind a cycle is not. */
  public boolean includes(int thread) {
    return inCycle.contains(thread);
  }

  /** Why it is not known, for a thread whose chain of owners ends in one that the dump lacks. */
  public @Nullable Unknown whyUndecided(int thread) {
    return undecided.get(thread);
  }

  private void followOwners(int start, IntFunction<Answer> ownerOf) {
    IntList chain = new IntArrayList();
    Answer next = Answer.of(start);
    while (next.id() != NONE && visited.add(next.id())) {
      Job.checkpoint(visited.size());
      chain.add(next.id());
      next = ownerOf.apply(next.id());
    }
    int cycleStart = chain.indexOf(next.id());
    Unknown unknown = next.id() == NONE ? next.unknown() : undecided.get(next.id());
    if (cycleStart >= 0) {
      inCycle.addAll(chain.subList(cycleStart, chain.size()));
    } else if (unknown != null) {
      chain.intStream().forEach(thread -> undecided.put(thread, unknown));
    }
  }
}
