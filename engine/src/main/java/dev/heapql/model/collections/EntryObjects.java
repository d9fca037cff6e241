package dev.heapql.model.collections;

import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.NamedField;
import dev.heapql.model.objects.Ref;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The nodes in which a hash map or a tree keeps its entries: its {@code Map.Entry} objects. */
public final class EntryObjects {
  private final HeapObjects objects;
  private final Containers containers;
  private final NamedField key;
  private final NamedField value;

  /** The fields that lead from a map, or from one that it wraps, to each of its nodes. */
  private final List<NamedField> links;

  public EntryObjects(Snapshot snapshot) {
    this.objects = snapshot.objects();
    this.containers = Containers.of(snapshot);
    this.key = objects.field("key", "referent");
    this.value = objects.field("value", "val");
    this.links =
        Stream.of(
                "m",
                "map",
                "segments",
                "table",
                "nextTable",
                "first",
                "head",
                "node",
                "next",
                "root",
                "left",
                "right")
            .map(name -> objects.field(name))
            .toList();
  }

  public boolean isEntry(int id) {
    return key.isIn(id) && value.isIn(id);
  }

  public @Nullable Object key(int entry) {
    return key.value(entry);
  }

  public @Nullable Object value(int entry) {
    return value.value(entry);
  }

  /** The entries in the map's order; nothing if it keeps its keys and values in some other way. */
  public Optional<int[]> of(int map) {
    Map<Containers.Entry, Integer> nodes = nodesBelow(map);
    IntArrayList ordered = new IntArrayList();
    for (Containers.Entry entry : containers.entries(map)) {
      Integer node = nodes.get(entry);
      if (node == null) {
        return Optional.empty();
      }
      ordered.add(node.intValue());
    }
    return Optional.of(ordered.toIntArray());
  }

  private Map<Containers.Entry, Integer> nodesBelow(int map) {
    Map<Containers.Entry, Integer> nodes = new HashMap<>();
    IntSet seen = new IntOpenHashSet();
    IntArrayList pending = IntArrayList.of(map);
    for (long steps = 1; !pending.isEmpty(); steps++) {
      Job.checkpoint(steps);
      int id = pending.popInt();
      if (id == HeapObjects.NONE || !seen.add(id)) {
        continue;
      }
      if (isEntry(id)) {
        nodes.putIfAbsent(new Containers.Entry(key(id), value(id)), id);
      }
      int slots = objects.classOf(id).isArray() ? objects.length(id) : 0;
      for (int slot = 0; slot < slots; slot++) {
        if (objects.element(id, slot) instanceof Ref bucket) {
          pending.push(bucket.id());
        }
      }
      links.forEach(link -> pending.push(link.reference(id)));
    }
    return nodes;
  }
}
