package dev.heapql.analysis.duplicates;

import dev.heapql.analysis.blame.Claims;
import dev.heapql.hprof.BasicType;
import dev.heapql.model.ClassSet;
import dev.heapql.model.HeapObjects;
import dev.heapql.model.RawContent;
import dev.heapql.model.Sizes;
import dev.heapql.model.Snapshot;
import dev.heapql.model.Texts;
import dev.heapql.store.IntColumn;
import dev.heapql.store.LongColumn;
import dev.heapql.store.Scratch;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * Gives the same number to Strings and arrays with the same content. Hashes only lead to a likely
 * match: the bytes decide.
 */
final class ContentMatcher {
  private static final int LOCKS = 1 << 10;
  private static final long FREE = 0;

  /** So many Strings tell whether a tool has blanked the dump. */
  private static final int STRINGS_TO_SAMPLE = 64;

  private final Snapshot snapshot;
  private final HeapObjects objects;
  private final IntPredicate included;
  private final ClassSet strings;
  private final ClassSet arrays;
  private final boolean mayBeBlanked;

  /** No dump can be made to collide under a seed that it cannot know. */
  private final long seed = ThreadLocalRandom.current().nextLong();

  /** An open hash table of the first object with each content: half its hash, and its id plus 1. */
  private final LongColumn table;

  private final Object[] locks = Stream.generate(Object::new).limit(LOCKS).toArray();

  /** By object: the number of its group, from 1; or 0 if it has no copy. */
  private final IntColumn groups;

  private final AtomicInteger groupCount = new AtomicInteger();
  private final LongAdder withoutContent = new LongAdder();
  private final Claims arraysOfStrings;

  ContentMatcher(Snapshot snapshot, IntPredicate included, Scratch scratch) {
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
    this.included = included;
    this.strings =
        snapshot.classes().where(type -> snapshot.texts().formOf(type) == Texts.Form.STRING);
    this.arrays =
        snapshot.classes().where(type -> type.isArray() && type.elementType() != BasicType.OBJECT);
    this.mayBeBlanked = snapshot.vm().isAndroid() || stringsLookBlanked();
    long candidates =
        Stream.concat(strings.list().stream(), arrays.list().stream())
            .mapToLong(objects::count)
            .sum();
    this.table = scratch.longs(Math.toIntExact(candidates + candidates / 4 + 1));
    this.groups = scratch.ints(objects.count());
    this.arraysOfStrings = new Claims(objects.count());
  }

  /** Strings go first, so that their own arrays are known and are not counted again. */
  void match() {
    for (ClassSet types : List.of(strings, arrays)) {
      Parallel.forBlocks(objects.count(), (from, to) -> match(types, from, to));
    }
  }

  int groupCount() {
    return groupCount.get();
  }

  /** The number of an object's group, from 0, or -1. */
  int groupOf(int id) {
    return groups.get(id) - 1;
  }

  /** The number of objects that could not be compared. */
  long withoutContent() {
    return withoutContent.sum();
  }

  private void match(ClassSet types, int from, int to) {
    RawContent content = new RawContent(snapshot);
    RawContent other = new RawContent(snapshot);
    Sizes sizes = snapshot.sizes();
    for (int id = from; id < to; id++) {
      // An array that weighs nothing is one that Android invents for the dump.
      if (!types.contains(objects.classIndex(id))
          || arraysOfStrings.isClaimed(id)
          || !included.test(id)
          || sizes.shallow(id) == 0) {
        continue;
      }
      if (!content.moveTo(id) || (mayBeBlanked && content.looksBlanked())) {
        withoutContent.increment();
      } else {
        enter(id, content, other);
      }
      if (content.array() != id
          && content.array() != HeapObjects.NONE
          && arrays.contains(objects.classIndex(content.array()))) {
        arraysOfStrings.claim(content.array());
      }
    }
  }

  private void enter(int id, RawContent content, RawContent other) {
    long hash = content.hash(seed);
    int check = LongColumn.high(hash);
    int slot =
        (int) ((Integer.toUnsignedLong(LongColumn.low(hash)) * table.length()) >>> Integer.SIZE);
    while (table.get(slot) != FREE || !occupy(slot, LongColumn.pair(check, id + 1))) {
      long entry = table.get(slot);
      int first = LongColumn.low(entry) - 1;
      if (LongColumn.high(entry) == check && other.moveTo(first) && other.isSameAs(content)) {
        groups.set(id, groupStartedBy(first));
        return;
      }
      slot = slot + 1 == table.length() ? 0 : slot + 1;
    }
  }

  /** A slot is written once, so only writing needs the lock. */
  private boolean occupy(int slot, long entry) {
    synchronized (locks[slot % LOCKS]) {
      boolean free = table.get(slot) == FREE;
      if (free) {
        table.set(slot, entry);
      }
      return free;
    }
  }

  private int groupStartedBy(int first) {
    if (groups.get(first) == 0) {
      synchronized (locks[first % LOCKS]) {
        if (groups.get(first) == 0) {
          groups.set(first, groupCount.incrementAndGet());
        }
      }
    }
    return groups.get(first);
  }

  private boolean stringsLookBlanked() {
    RawContent content = new RawContent(snapshot);
    HeapObjects.Range range = objects.rangeOf(strings);
    int sampled = 0;
    for (int id = range.start();
        id < range.start() + range.length() && sampled < STRINGS_TO_SAMPLE;
        id++) {
      Job.checkpoint(id);
      if (strings.contains(objects.classIndex(id)) && content.moveTo(id) && !content.isEmpty()) {
        if (!content.looksBlanked()) {
          return false;
        }
        sampled++;
      }
    }
    return sampled > 0;
  }
}
