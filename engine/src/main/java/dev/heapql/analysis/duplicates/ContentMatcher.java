package dev.heapql.analysis.duplicates;

import dev.heapql.analysis.blame.Statics;
import dev.heapql.graph.Bits;
import dev.heapql.hprof.BasicType;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.NamedField;
import dev.heapql.model.references.ReferenceRules;
import dev.heapql.model.sizes.Sizes;
import dev.heapql.model.text.RawContent;
import dev.heapql.model.text.Texts;
import dev.heapql.store.Scratch;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/** Groups Strings and primitive arrays by content, in parallel. */
final class ContentMatcher {
  /** So many objects go through each step together, so that their cache misses overlap. */
  private static final int BATCH = 64;

  private final Snapshot snapshot;
  private final HeapObjects objects;
  private final IntPredicate included;
  private final ClassSet strings;
  private final ClassSet arrays;
  private final ContentTable table;

  /** A random seed, against hash flooding. */
  private final long seed = ThreadLocalRandom.current().nextLong();

  private final LongAdder withoutContent = new LongAdder();

  /** The arrays that are not compared, because a String uses part of them, or a class has them. */
  private final Bits excluded;

  /** The arrays that a String fills, which are not compared either. They count for that String. */
  private final Bits owned;

  private final Bits owners;

  ContentMatcher(Snapshot snapshot, IntPredicate included, Scratch scratch) {
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
    this.included = included;
    this.strings =
        snapshot.classes().where(type -> snapshot.texts().formOf(type) == Texts.Form.STRING);
    this.arrays =
        snapshot.classes().where(type -> type.isArray() && type.elementType() != BasicType.OBJECT);
    this.table = new ContentTable(objects.count(), scratch);
    this.excluded = new Bits(objects.count());
    this.owned = new Bits(objects.count());
    this.owners = new Bits(objects.count());
  }

  /** Strings go first, so that their own arrays are known and are not counted again. */
  void match() {
    excludeVmArrays();
    matchStrings();
    matchAmong(arrays, count(arrays) - owned.count());
  }

  void matchStrings() {
    matchAmong(strings, count(strings));
  }

  boolean isString(int id) {
    return strings.contains(objects.classIndex(id));
  }

  int stringCount() {
    return (int) count(strings);
  }

  int groupCount() {
    return table.groupCount();
  }

  /** The number of an object's group, from 0, or -1. */
  int groupOf(int id) {
    return table.groupOf(id);
  }

  /** Whether this is the one String that its array is counted for. */
  boolean ownsArray(int id) {
    return owners.get(id);
  }

  /** The number of objects that could not be compared. */
  long withoutContent() {
    return withoutContent.sum();
  }

  private void matchAmong(ClassSet types, long count) {
    table.startOver(count);
    Parallel.forEachWorker(Parallel.blocks(objects.count()), () -> new Worker(types));
  }

  /** HotSpot keeps an empty array for each class to lock on, which no program could share. */
  private void excludeVmArrays() {
    Statics.forEachReferent(
        snapshot,
        ReferenceRules::isVmStatic,
        id -> {
          if (arrays.contains(objects.classIndex(id))) {
            excluded.addAtomically(id);
          }
        });
  }

  private long count(ClassSet types) {
    return types.list().stream().mapToLong(objects::count).sum();
  }

  private final class Worker implements IntConsumer {
    private final ClassSet types;
    private final Sizes sizes = snapshot.sizes();
    private final NamedField value = objects.field("value");
    private final int[] ids = new int[BATCH];
    private final long[] hashes = new long[BATCH];
    private final int[] likelyMatches = new int[BATCH];
    private final RawContent[] contents = new RawContent[BATCH];
    private final RawContent other = new RawContent(snapshot);

    Worker(ClassSet types) {
      this.types = types;
      Arrays.setAll(contents, index -> new RawContent(snapshot));
    }

    @Override
    public void accept(int block) {
      int end = Parallel.blockEnd(block, objects.count());
      IntArrayList instances = objects.instancesOf(types, block * Parallel.BLOCK, end);
      int size = 0;
      for (int i = 0; i < instances.size(); i++) {
        int id = instances.getInt(i);
        if (!excluded.get(id) && !owned.get(id) && included.test(id)) {
          ids[size++] = id;
          if (size == BATCH) {
            insertBatch(size);
            size = 0;
          }
        }
      }
      insertBatch(size);
    }

    private void insertBatch(int size) {
      objects.prefetcher().prefetch(ids, size);
      int comparable = 0;
      for (int i = 0; i < size; i++) {
        if (read(ids[i], contents[comparable])) {
          ids[comparable] = ids[i];
          hashes[comparable] = contents[comparable].hash(seed);
          comparable++;
        }
      }
      for (int i = 0; i < comparable; i++) {
        int match = table.likelyMatch(hashes[i]);
        likelyMatches[i] = match == HeapObjects.NONE ? ids[i] : match;
      }
      prefetchContents(Arrays.copyOf(likelyMatches, comparable));
      for (int i = 0; i < comparable; i++) {
        table.insert(ids[i], hashes[i], contents[i], other);
      }
    }

    private void prefetchContents(int[] of) {
      table.prefetchGroups(of);
      int[] read = types.equals(strings) ? value.follow(of) : of;
      objects.prefetcher().prefetch(read);
    }

    /** Moves a reader to an object, and tells whether there is content to compare. */
    private boolean read(int id, RawContent content) {
      boolean present = content.moveTo(id);
      int array = content.array();
      if (array == id && sizes.shallow(id) == 0) {
        // Android invents such an array for the dump.
        return false;
      }
      boolean isArrayOfString =
          array != id && array != HeapObjects.NONE && arrays.contains(objects.classIndex(array));
      if (isArrayOfString) {
        if (!present || !content.fillsArray()) {
          excluded.addAtomically(array);
        } else if (owned.addAtomically(array)) {
          owners.set(id);
        }
      }
      if (!present) {
        withoutContent.increment();
      }
      return present;
    }
  }
}
