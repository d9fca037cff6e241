package dev.heapql.analysis.growth;

import dev.heapql.analysis.blame.Tallies;
import dev.heapql.analysis.blame.Tally;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.PerClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.sizes.Sizes;
import dev.heapql.model.trace.HolderIndex;
import dev.heapql.model.trace.Holders;
import dev.heapql.model.trace.StableNames;
import dev.heapql.store.LongColumn;
import dev.heapql.work.Job;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The objects of one dump, counted by names that mean the same in another. */
final class HolderHistogram {
  /** The holder of what no root reaches. */
  private static final String NO_HOLDER = "no recorded root";

  private final Snapshot snapshot;
  private final Map<Group, Tally> groups = new HashMap<>();
  private final Map<String, Long> countByHolder = new HashMap<>();

  /** The objects of one class that have one holder. */
  record Group(String holder, String className) {}

  HolderHistogram(Snapshot snapshot, boolean includesUnreachable) {
    this.snapshot = snapshot;
    PerClass<String> names = snapshot.classes().table(type -> StableNames.ofCode(type.name()));
    for (Tally tally : count(includesUnreachable)) {
      Job.checkpoint(groups.size());
      String holder = holderOf(tally.example());
      String className = names.of(snapshot.objects().classOf(tally.example()));
      countByHolder.merge(holder, tally.count(), Long::sum);
      groups.merge(new Group(holder, className), tally, Tally::merge);
    }
  }

  Set<Group> groups() {
    return groups.keySet();
  }

  Tally of(Group group) {
    return groups.getOrDefault(group, new Tally());
  }

  /** The number of objects, of any class, that have this holder. */
  long heldBy(String holder) {
    return countByHolder.getOrDefault(holder, 0L);
  }

  String holderOf(int id) {
    return Objects.requireNonNullElse(Holders.of(snapshot).stableHolder(id), NO_HOLDER);
  }

  private Collection<Tally> count(boolean includesUnreachable) {
    HeapObjects objects = snapshot.objects();
    Sizes sizes = snapshot.sizes();
    HolderIndex holders = Holders.of(snapshot).index();
    Tallies.Counter counter =
        (id, tallies) -> {
          int holder = holders.numberOf(id);
          if (includesUnreachable || holder != HolderIndex.UNHELD) {
            tallies.of(LongColumn.pair(holder, objects.classIndex(id))).add(id, sizes.shallow(id));
          }
        };
    return Tallies.scan(objects.count(), counter).values();
  }
}
