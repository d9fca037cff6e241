package dev.heapql.query.plan;

import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The slots of a {@link Frame} that something reads. Immutable. */
public final class Slots {
  public static final Slots NONE = new Slots(new BitSet());

  private final BitSet bits;

  private Slots(BitSet bits) {
    this.bits = bits;
  }

  public static Slots of(int slot) {
    BitSet bits = new BitSet();
    bits.set(slot);
    return new Slots(bits);
  }

  public Slots plus(Slots other) {
    BitSet union = (BitSet) bits.clone();
    union.or(other.bits);
    return new Slots(union);
  }

  public Slots minus(Slots other) {
    BitSet rest = (BitSet) bits.clone();
    rest.andNot(other.bits);
    return new Slots(rest);
  }

  public boolean isEmpty() {
    return bits.isEmpty();
  }

  public boolean contains(int slot) {
    return bits.get(slot);
  }

  public boolean overlaps(Slots other) {
    return bits.intersects(other.bits);
  }

  public boolean isOnly(int slot) {
    return bits.cardinality() == 1 && bits.get(slot);
  }

  IntStream stream() {
    return bits.stream();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Slots slots && bits.equals(slots.bits);
  }

  @Override
  public int hashCode() {
    return bits.hashCode();
  }

  /** One more than the highest slot. */
  public int end() {
    return bits.length();
  }
}
