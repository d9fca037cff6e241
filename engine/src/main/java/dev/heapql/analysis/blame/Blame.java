package dev.heapql.analysis.blame;

import dev.heapql.graph.dominators.Dominators;
import dev.heapql.graph.paths.PathForest;
import dev.heapql.graph.paths.PathTree;
import dev.heapql.model.Snapshot;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.trace.Holder;
import dev.heapql.model.trace.HolderIndex;
import dev.heapql.model.trace.Holders;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Walks an object's shortest path back toward its GC root, to attribute the object to a field. */
public final class Blame {
  /** A path may be millions long, and what lies further up than this says little of its end. */
  private static final int MAX_ANCESTORS = 1000;

  /** For more objects than this, the index of holders is cheaper than a walk up from each. */
  private static final int MAX_WITHOUT_INDEX = 10_000;

  private static final String THREAD_LOCAL_ENTRY = "java.lang.ThreadLocal$ThreadLocalMap$Entry";

  private final HeapObjects objects;
  private final PathTree tree;
  private final Holders holders;
  private final Containers containers;

  public Blame(Snapshot snapshot) {
    this.objects = snapshot.objects();
    this.tree = snapshot.pathTree();
    this.holders = Holders.of(snapshot);
    this.containers = Containers.of(snapshot);
  }

  /** An object, and then those before it on its path, the nearest first. */
  public IntStream ancestorsOf(int id) {
    return IntStream.iterate(id, at -> at != PathForest.NONE, tree::parentOf).limit(MAX_ANCESTORS);
  }

  /**
   * The holder of more than half of some objects, if there is one. Threads whose names differ in a
   * number count as one.
   */
  public @Nullable String majorityHolder(IntStream ids, long count) {
    Map<String, Long> votes = new HashMap<>();
    if (count <= MAX_WITHOUT_INDEX) {
      ids.mapToObj(holders::stableHolder)
          .filter(Objects::nonNull)
          .forEach(holder -> votes.merge(holder, 1L, Long::sum));
    } else {
      for (Tally held : byHolder(ids)) {
        Optional.ofNullable(holders.stableHolder(held.example()))
            .ifPresent(holder -> votes.merge(holder, held.count(), Long::sum));
      }
    }
    return votes.entrySet().stream()
        .filter(vote -> 2 * vote.getValue() > count)
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(null);
  }

  private Collection<Tally> byHolder(IntStream ids) {
    HolderIndex index = holders.index();
    Int2ObjectMap<Tally> tallies = new Int2ObjectOpenHashMap<>();
    ids.forEach(
        id -> {
          Job.checkpoint(id);
          tallies.computeIfAbsent(index.numberOf(id), absent -> new Tally()).add(id, 0);
        });
    return tallies.values();
  }

  /** The field that has the ThreadLocal with whose value an object would be freed, if any. */
  public @Nullable Holder threadLocalRetaining(int id, Dominators dominators) {
    return IntStream.iterate(id, at -> at != Dominators.NONE, dominators::dominator)
        .limit(MAX_ANCESTORS)
        .filter(this::isThreadLocalEntry)
        .map(objects.field("referent")::reference)
        .mapToObj(holders::ofThreadLocal)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  boolean isThreadLocalEntry(int id) {
    return objects.classOf(id).name().equals(THREAD_LOCAL_ENTRY);
  }

  /** The collection that a node, a table or a backing map is part of; else the object itself. */
  public int enclosingCollection(int id) {
    int whole = id;
    for (int steps = 0; steps < MAX_ANCESTORS; steps++) {
      int outer = tree.parentOf(whole);
      if (outer == PathForest.NONE
          || !containers.isPartOf(objects.classOf(whole), objects.classOf(outer))) {
        break;
      }
      whole = outer;
    }
    return whole;
  }
}
