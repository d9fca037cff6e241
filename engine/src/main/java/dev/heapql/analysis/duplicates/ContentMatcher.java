package dev.heapql.analysis.duplicates;

import dev.heapql.analysis.blame.Statics;
import dev.heapql.graph.Bits;
import dev.heapql.hprof.BasicType;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.ReferenceRules;
import dev.heapql.model.sizes.Sizes;
import dev.heapql.model.text.RawContent;
import dev.heapql.model.text.Texts;
import dev.heapql.store.Scratch;
import dev.heapql.work.Parallel;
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

  /** The arrays that are not compared, because they are part of a String or a class. */
  private final Bits excluded;

  /** The arrays that a String fills. One that shares only a part must not win the race for it. */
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
    this.table = new ContentTable(count(strings) + count(arrays), objects.count(), scratch);
    this.excluded = new Bits(objects.count());
    this.owned = new Bits(objects.count());
    this.owners = new Bits(objects.count());
  }

  /** Strings go first, so that their own arrays are known and are not counted again. */
  void match() {
    excludeVmArrays();
    matchStrings();
    matchAmong(arrays);
  }

  void matchStrings() {
    matchAmong(strings);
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

  private void matchAmong(ClassSet types) {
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
      int size = 0;
      for (int id = block * Parallel.BLOCK; id < end; id++) {
        if (types.contains(objects.classIndex(id)) && !excluded.get(id) && included.test(id)) {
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
      objects.prefetch(ids, size);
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
      objects.prefetch(likelyMatches, comparable);
      for (int i = 0; i < comparable; i++) {
        table.insert(ids[i], hashes[i], contents[i], other);
      }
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
        excluded.addAtomically(array);
        if (present && content.fillsArray() && owned.addAtomically(array)) {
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
