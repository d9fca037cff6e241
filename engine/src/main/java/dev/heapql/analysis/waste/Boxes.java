package dev.heapql.analysis.waste;

import dev.heapql.graph.Bits;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.sizes.Sizes;
import dev.heapql.model.text.Texts;
import dev.heapql.model.trace.HolderIndex;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import org.jspecify.annotations.Nullable;

/** Computes the overhead of a collection's boxed primitives. */
final class Boxes {
  private final HeapObjects objects;
  private final Sizes sizes;
  private final Containers containers;
  private final Texts texts;
  private final HolderIndex holders;
  private final Bits counted;

  /** The numbers of the holders that hold a box. */
  private final IntSet holdersOfBoxes = new IntOpenHashSet();

  Boxes(Snapshot snapshot, HolderIndex holders) {
    this.objects = snapshot.objects();
    this.sizes = snapshot.sizes();
    this.containers = Containers.of(snapshot);
    this.texts = snapshot.texts();
    this.holders = holders;
    this.counted = new Bits(objects.count());
    ClassSet types = snapshot.classes().where(type -> texts.formOf(type) == Texts.Form.BOX);
    Parallel.mapBlocks(
            objects.count(), (from, to) -> holdersOf(objects.instancesOf(types, from, to)))
        .forEach(holdersOfBoxes::addAll);
  }

  private IntSet holdersOf(IntList ids) {
    IntSet numbers = new IntOpenHashSet(2);
    for (int i = 0; i < ids.size(); i++) {
      numbers.add(holders.numberOf(ids.getInt(i)));
    }
    return numbers;
  }

  /** Whether a collection can have {@link #savings}. It is cheap, and any thread may ask. */
  boolean maySave(int collection) {
    return holdersOfBoxes.contains(holders.numberOf(collection)) && startsWithBox(collection);
  }

  /** Whether a box comes before any other value. If none does, there is nothing to save. */
  private boolean startsWithBox(int collection) {
    long seen = 0;
    for (Containers.Entry entry : containers.entries(collection)) {
      Job.checkpoint(++seen);
      if (isBox(entry.key()) || isBox(entry.value())) {
        return true;
      }
      if (entry.value() != null) {
        return false;
      }
    }
    return false;
  }

  private boolean isBox(@Nullable Object value) {
    return value instanceof Ref ref && texts.formOf(objects.classOf(ref.id())) == Texts.Form.BOX;
  }

  /**
   * What primitives would save, for the keys or values that are all boxes of one class. For one
   * thread, as each box counts only the first time.
   */
  long savings(int collection) {
    Column keys = new Column(collection);
    Column values = new Column(collection);
    long seen = 0;
    for (Containers.Entry entry : containers.entries(collection)) {
      Job.checkpoint(++seen);
      keys.add(entry.key());
      values.add(entry.value());
      // Only a map has keys, and its first entry has one.
      if (values.mixed && (keys.mixed || keys.box == null)) {
        return 0;
      }
    }
    return keys.savings() + values.savings();
  }

  /** The keys of a collection, or its values. */
  private final class Column {
    private final int holder;
    private @Nullable HeapClass box;
    private boolean mixed;
    private long count;
    private long bytesOfOwnBoxes;

    Column(int collection) {
      this.holder = holders.numberOf(collection);
    }

    void add(@Nullable Object value) {
      if (mixed || !(value instanceof Ref ref)) {
        return;
      }
      HeapClass type = objects.classOf(ref.id());
      mixed = box == null ? texts.formOf(type) != Texts.Form.BOX : !box.equals(type);
      box = type;
      count++;
      // A box with another holder, such as the JDK's cache of small numbers, would stay.
      if (!mixed && holders.numberOf(ref.id()) == holder && counted.add(ref.id())) {
        bytesOfOwnBoxes += sizes.shallow(ref.id());
      }
    }

    long savings() {
      Field value = box == null || mixed ? null : box.field("value");
      if (value == null || bytesOfOwnBoxes == 0) {
        return 0;
      }
      int reference = sizes.layout().referenceBytes();
      return Math.max(0, bytesOfOwnBoxes + count * (reference - value.type().width(reference)));
    }
  }
}
