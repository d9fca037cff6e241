package dev.heapql.benchmarks.art;

import dev.heapql.benchmarks.art.Dumped.Instance;
import dev.heapql.benchmarks.art.Dumped.ObjectArray;
import dev.heapql.benchmarks.art.Dumped.PrimitiveArray;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Packs the objects of HotSpot's dump, in its order, into 32-bit addresses by ART's sizes. */
final class ArtHeap {
  static final int ALIGNMENT = 8;

  private static final int ARRAY_HEADER_BYTES = 12;

  /** Where an app's heap usually begins. */
  private static final long FIRST_ADDRESS = 0x12c0_0000L;

  /** By their ids in HotSpot's dump. */
  final Long2ObjectMap<ArtClass> classes = new Long2ObjectLinkedOpenHashMap<>();

  private final HotSpotDump dump;
  private final Long2IntMap addresses = new Long2IntOpenHashMap();

  /** The arrays whose content has moved into Strings. Any other reference to one becomes null. */
  private final LongSet absorbed = new LongOpenHashSet();

  private long top = FIRST_ADDRESS;

  ArtHeap(HotSpotDump dump) {
    this.dump = dump;
    dump.classes.values().forEach(type -> classes.put(type.id(), new ArtClass(type, dump)));
    dump.forEachObject(this::absorbCharacters);
    forEachObject(this::place);
  }

  /** The objects that ART would have, in the order of their addresses. */
  void forEachObject(Consumer<Dumped> action) {
    dump.forEachObject(
        object -> {
          if (!(object instanceof PrimitiveArray && absorbed.contains(object.id()))) {
            action.accept(object);
          }
        });
  }

  /** An unsigned address. It is 0 for null, and for an id that has no record. */
  int addressOf(long id) {
    return addresses.get(id);
  }

  @Nullable ArtString asString(Dumped object) {
    if (!(object instanceof Instance instance)) {
      return null;
    }
    ArtClass type = classes.get(instance.type());
    return type.isString() ? ArtString.of(instance, type, dump) : null;
  }

  private void absorbCharacters(Dumped object) {
    ArtString string = asString(object);
    if (string != null) {
      absorbed.add(string.array());
    }
  }

  private void place(Dumped object) {
    addresses.put(object.id(), (int) top);
    ArtString string = asString(object);
    long bytes = string == null ? bytesOf(object) : string.bytes();
    top += (bytes + ALIGNMENT - 1) & -ALIGNMENT;
    if (top >>> Integer.SIZE != 0) {
      throw new IllegalArgumentException("this heap is too large for ART's 32-bit addresses");
    }
  }

  private long bytesOf(Dumped object) {
    if (object instanceof Instance instance) {
      return classes.get(instance.type()).instanceBytes;
    } else if (object instanceof ObjectArray array) {
      return arrayBytes(FieldType.REFERENCE, array.length());
    } else if (object instanceof PrimitiveArray array) {
      return arrayBytes(array.element(), array.length());
    }
    return classes.get(object.id()).classBytes();
  }

  /** The padding before 8-byte elements is as much as alignment adds after them. */
  private static long arrayBytes(FieldType element, int length) {
    return ARRAY_HEADER_BYTES + (long) length * element.bytes;
  }
}
