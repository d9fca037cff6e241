package dev.heapql.store;

import static java.util.Objects.requireNonNull;

import java.lang.ref.Reference;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import sun.misc.Unsafe;

/**
 * Unchecked access to mapped bytes, for callers that have checked the bounds themselves.
 *
 * <p>One read from a {@link ByteBuffer} or a memory segment is a dozen nested calls, which take the
 * JIT seconds to compile. So where the JVM allows raw access without a warning, that is used:
 * before Java 24, and later if told to, as the launcher does. Elsewhere it is {@link
 * ForeignMemory}.
 *
 * <p>Each access names the owner of the mapping, as the collector unmaps a buffer that nothing
 * refers to, even while its address is in use.
 */
@SuppressWarnings("ReachabilityFenceUsage") // An access that throws needs no mapping after it.
final class RawMemory {
  private static final @Nullable Unsafe UNSAFE = unsafeIfSilent();

  private RawMemory() {}

  /** Whether the other methods may be called. */
  static boolean isAvailable() {
    return UNSAFE != null;
  }

  static long addressOf(ByteBuffer direct) {
    try {
      return unsafe()
          .getLong(direct, unsafe().objectFieldOffset(Buffer.class.getDeclaredField("address")));
    } catch (NoSuchFieldException e) {
      throw new LinkageError("a direct buffer has no address", e);
    }
  }

  static byte getByte(Object owner, long address) {
    byte value = unsafe().getByte(address);
    Reference.reachabilityFence(owner);
    return value;
  }

  static int getInt(Object owner, long address) {
    int value = unsafe().getInt(address);
    Reference.reachabilityFence(owner);
    return value;
  }

  static long getLong(Object owner, long address) {
    long value = unsafe().getLong(address);
    Reference.reachabilityFence(owner);
    return value;
  }

  static void copy(Object owner, long address, byte[] into, int start, int length) {
    Objects.checkFromIndexSize(start, length, into.length);
    unsafe().copyMemory(null, address, into, (long) Unsafe.ARRAY_BYTE_BASE_OFFSET + start, length);
    Reference.reachabilityFence(owner);
  }

  static void putInt(Object owner, long address, int value) {
    unsafe().putInt(address, value);
    Reference.reachabilityFence(owner);
  }

  static void putLong(Object owner, long address, long value) {
    unsafe().putLong(address, value);
    Reference.reachabilityFence(owner);
  }

  /** Unmaps buffers. Any later access to them may crash the JVM. */
  static void free(ByteBuffer[] mapped) {
    for (ByteBuffer buffer : mapped) {
      unsafe().invokeCleaner(buffer);
    }
  }

  private static Unsafe unsafe() {
    return requireNonNull(UNSAFE);
  }

  private static @Nullable Unsafe unsafeIfSilent() {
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
