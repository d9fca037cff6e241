package dev.heapql.analysis.suspects;

import dev.heapql.analysis.blame.Tally;
import dev.heapql.model.HeapClass;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A part of the dominator tree: a heavy object, or a crowd of light ones of one class, with all
 * that they dominate and that is in no other pile.
 */
final class Pile {
  private static final int MOST_SAMPLED = 128;

  /** What a pile is. */
  enum Form {
    OBJECT,
    COLLECTION,
    /** A list or tree of objects that hold others like themselves. */
    CHAIN,
    CROWD
  }

  final int number;

  /** The pile that dominates this one. Only the one that stands for the whole heap has none. */
  final @Nullable Pile parent;

  final HeapClass type;

  /** The object, or the members of the crowd, each weighed by what it retains. */
  final Tally members = new Tally();

  /** The classes that a chain is made of. */
  final Set<HeapClass> links = new HashSet<>();

  Form form;
  long bytes;

  private final IntArrayList sample = new IntArrayList();
  private int sampleStride = 1;
  private @Nullable Pile absorbedBy;

  Pile(int number, @Nullable Pile parent, HeapClass type, Form form) {
    this.number = number;
    this.parent = parent;
    this.type = type;
    this.form = form;
  }

  void addMember(int id, long retained) {
    if (members.count() % sampleStride == 0) {
      sample.add(id);
    }
    members.add(id, retained);
    if (sample.size() == MOST_SAMPLED) {
      thinSample();
    }
  }

  /** Some members, evenly spread. */
  IntStream sample() {
    return sample.intStream();
  }

  /** The pile that this one's objects count for by now. */
  Pile current() {
    Pile pile = this;
    while (pile.absorbedBy != null) {
      pile = pile.absorbedBy;
    }
    return pile;
  }

  @Nullable Pile outer() {
    return parent == null ? null : parent.current();
  }

  boolean isAbsorbed() {
    return absorbedBy != null;
  }

  /** Makes another pile part of this one's contents. */
  void absorb(Pile other) {
    bytes += other.bytes;
    other.absorbedBy = this;
  }

  /** Takes back this pile's bytes from each that they were handed up to. */
  void standAgain() {
    for (Pile taker = absorbedBy; taker != null; taker = taker.absorbedBy) {
      taker.bytes -= bytes;
    }
    absorbedBy = null;
  }

  /** Makes one crowd of this pile and another like it. */
  void join(Pile other) {
    absorb(other);
    form = Form.CROWD;
    members.absorb(other.members);
    sample.addAll(other.sample);
  }

  private void thinSample() {
    for (int i = 0; i < MOST_SAMPLED / 2; i++) {
      sample.set(i, sample.getInt(2 * i));
    }
    sample.size(MOST_SAMPLED / 2);
    sampleStride *= 2;
  }
}
