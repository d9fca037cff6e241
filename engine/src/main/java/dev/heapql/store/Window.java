package dev.heapql.store;

import java.lang.ref.Reference;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.MappedByteBuffer;
import org.jspecify.annotations.Nullable;
import sun.misc.Unsafe;

/**
 * Up to 2 GB of mapped bytes, in native byte order, with every access checked against its bounds.
 *
 * <p>One read from a {@link ByteBuffer} is a dozen nested calls. In loops with several reads they
 * use up the JIT's budget for inlining, and take it seconds to compile. So where the JVM allows raw
 * access without a warning, that is used: before Java 24, and later if told to, as the launcher
 * does.
 */
final class Window {
  private static final @Nullable Unsafe UNSAFE = rawAccessIfSilent();

  private final MappedByteBuffer buffer;
  private final long address;
  private final int size;

  Window(MappedByteBuffer buffer) {
    this.buffer = buffer;
    this.size = buffer.capacity();
    this.address = UNSAFE == null ? 0 : addressOf(buffer, UNSAFE);
    buffer.order(ByteOrder.nativeOrder());
  }

  int size() {
    return size;
  }

  /** For bulk operations, which must not move its position. */
  ByteBuffer buffer() {
    return buffer;
  }

  byte getByte(int offset) {
    byte value = UNSAFE == null ? buffer.get(offset) : UNSAFE.getByte(at(offset, Byte.BYTES));
    keepMapped();
    return value;
  }

  short getShort(int offset) {
    short value =
        UNSAFE == null ? buffer.getShort(offset) : UNSAFE.getShort(at(offset, Short.BYTES));
    keepMapped();
    return value;
  }

  int getInt(int offset) {
    int value = UNSAFE == null ? buffer.getInt(offset) : UNSAFE.getInt(at(offset, Integer.BYTES));
    keepMapped();
    return value;
  }

  long getLong(int offset) {
    long value = UNSAFE == null ? buffer.getLong(offset) : UNSAFE.getLong(at(offset, Long.BYTES));
    keepMapped();
    return value;
  }

  void putInt(int offset, int value) {
    if (UNSAFE == null) {
      buffer.putInt(offset, value);
    } else {
      UNSAFE.putInt(at(offset, Integer.BYTES), value);
      keepMapped();
    }
  }

  void putLong(int offset, long value) {
    if (UNSAFE == null) {
      buffer.putLong(offset, value);
    } else {
      UNSAFE.putLong(at(offset, Long.BYTES), value);
      keepMapped();
    }
  }

  private long at(int offset, int width) {
    if (offset < 0 || offset > size - width) {
      throw outOfBounds(offset);
    }
    return address + offset;
  }

  private IndexOutOfBoundsException outOfBounds(int offset) {
    return new IndexOutOfBoundsException("offset " + offset + " of " + size + " bytes");
  }

  /** The collector unmaps a buffer that nothing refers to, even while its address is in use. */
  @SuppressWarnings("ReachabilityFenceUsage") // An access that throws needs no mapping after it.
  private void keepMapped() {
    Reference.reachabilityFence(this);
  }

  private static long addressOf(Buffer buffer, Unsafe unsafe) {
    try {
      return unsafe.getLong(
          buffer, unsafe.objectFieldOffset(Buffer.class.getDeclaredField("address")));
    } catch (NoSuchFieldException e) {
      throw new LinkageError("a direct buffer has no address", e);
    }
  }

  private static @Nullable Unsafe rawAccessIfSilent() {
    String policy =
        System.getProperty(
            "sun.misc.unsafe.memory.access", Runtime.version().feature() < 24 ? "allow" : "warn");
    if (!policy.equals("allow")) {
      return null;
    }
    try {
      java.lang.reflect.Field instance = Unsafe.class.getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      return (Unsafe) instance.get(null);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      return null;
    }
  }
}
