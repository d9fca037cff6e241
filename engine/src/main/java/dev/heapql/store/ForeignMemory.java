package dev.heapql.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.VarHandle;
import java.lang.ref.Cleaner;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/**
 * Memory through {@code java.lang.foreign}, for a Java that warns of {@link RawMemory} or lacks it.
 * The library is compiled for Java 17, so it goes by handles, and a segment is an {@code Object}.
 * The handles are constants, and the JIT compiles them to plain loads.
 */
final class ForeignMemory {
  private static final Class<?> ARENA = named("Arena");
  private static final Class<?> SEGMENT = named("MemorySegment");
  private static final VarHandle BYTE = handle("JAVA_BYTE");
  private static final VarHandle INT = handle("JAVA_INT_UNALIGNED");
  private static final VarHandle LONG = handle("JAVA_LONG_UNALIGNED");
  private static final Method OF_SHARED = method(ARENA, "ofShared");
  private static final Method MAP =
      method(FileChannel.class, "map", FileChannel.MapMode.class, long.class, long.class, ARENA);
  private static final Method OF_BUFFER = method(SEGMENT, "ofBuffer", Buffer.class);
  private static final Method AS_SLICE = method(SEGMENT, "asSlice", long.class, long.class);
  private static final Method AS_BYTE_BUFFER = method(SEGMENT, "asByteBuffer");
  private static final Cleaner CLEANER = Cleaner.create();

  private ForeignMemory() {}

  /** A segment, and the way to unmap it. If that is never run, the collector unmaps it. */
  record Mapped(Object segment, Runnable unmap) {}

  static Mapped map(FileChannel file, FileChannel.MapMode mode, long size) throws IOException {
    AutoCloseable arena = (AutoCloseable) call(OF_SHARED, null);
    try {
      Object segment = call(MAP, file, mode, 0L, size, arena);
      return new Mapped(segment, CLEANER.register(segment, () -> close(arena))::clean);
    } catch (UncheckedIOException e) {
      close(arena);
      throw e.getCause();
    }
  }

  static Object segmentOf(ByteBuffer buffer) {
    return call(OF_BUFFER, null, buffer);
  }

  static ByteBuffer bufferOf(Object segment, long start, long size) {
    return (ByteBuffer) call(AS_BYTE_BUFFER, call(AS_SLICE, segment, start, size));
  }

  static byte getByte(@Nullable Object segment, long offset) {
    return (byte) BYTE.get(segment, offset);
  }

  static int getInt(@Nullable Object segment, long offset) {
    return (int) INT.get(segment, offset);
  }

  static long getLong(@Nullable Object segment, long offset) {
    return (long) LONG.get(segment, offset);
  }

  static void putInt(@Nullable Object segment, long offset, int value) {
    INT.set(segment, offset, value);
  }

  static void putLong(@Nullable Object segment, long offset, long value) {
    LONG.set(segment, offset, value);
  }

  private static void close(AutoCloseable arena) {
    try {
      arena.close();
    } catch (Exception e) {
      throw new IllegalStateException("cannot unmap a file", e);
    }
  }

  private static Object call(Method method, @Nullable Object receiver, Object... arguments) {
    try {
      return method.invoke(receiver, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof IOException cause
          ? new UncheckedIOException(cause)
          : new IllegalStateException(e.getCause());
    } catch (IllegalAccessException e) {
      throw missing(e);
    }
  }

  private static VarHandle handle(String layout) {
    try {
      Class<?> layouts = named("ValueLayout");
      return (VarHandle) call(method(layouts, "varHandle"), layouts.getField(layout).get(null));
    } catch (ReflectiveOperationException e) {
      throw missing(e);
    }
  }

  private static Method method(Class<?> owner, String name, Class<?>... parameters) {
    try {
      return owner.getMethod(name, parameters);
    } catch (NoSuchMethodException e) {
      throw missing(e);
    }
  }

  private static Class<?> named(String simpleName) {
    try {
      return Class.forName("java.lang.foreign." + simpleName);
    } catch (ClassNotFoundException e) {
      throw missing(e);
    }
  }

  private static LinkageError missing(ReflectiveOperationException cause) {
    return new LinkageError("this Java lacks the foreign memory API", cause);
  }
}
