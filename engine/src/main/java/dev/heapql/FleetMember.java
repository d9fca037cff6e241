package dev.heapql;

import dev.heapql.query.bind.fleet.DumpSet;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A dump of a fleet, with the options that {@code each(…)} opens it with.
 *
 * @param fleet gives the set that it is a member of
 */
record FleetMember(String name, Path file, HeapOptions options, Supplier<DumpSet> fleet)
    implements DumpSet.Member {
  /** The fleet of a heap that was opened on its own. */
  static DumpSet alone(@Nullable Path dump, HeapOptions options) {
    return dump == null
        ? DumpSet.NONE
        : new DumpSet(
            List.of(new FleetMember(dump.toString(), dump, options, () -> alone(dump, options))),
            1,
            List.of());
  }

  @Override
  public DumpSet.Opened open(long queryMemory) {
    return new OpenHeap(file, options.withQueryMemory(queryMemory), fleet.get()).openedAs(this);
  }
}
