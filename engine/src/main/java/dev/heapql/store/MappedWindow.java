package dev.heapql.store;

import java.io.IOException;
import java.lang.ref.Cleaner;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/**
 * A mapped range of a file, and the way to unmap it. If that is never run, the collector unmaps the
 * buffer once it is unreachable.
 *
 * <p>Java 17 can unmap only through {@code Unsafe}. From Java 24 on that prints a warning unless it
 * has been allowed, and the foreign memory API takes its place.
 */
record MappedWindow(ByteBuffer buffer, Runnable unmap) {
  private static final int FIRST_JAVA_WITH_ARENAS = 22;

  static MappedWindow of(FileChannel file, FileChannel.MapMode mode, long start, long size)
      throws IOException {
    if (RawMemory.isAvailable()) {
      ByteBuffer buffer = file.map(mode, start, size);
      return new MappedWindow(buffer, () -> RawMemory.free(buffer));
    }
    return size > 0 && Runtime.version().feature() >= FIRST_JAVA_WITH_ARENAS
        ? Arenas.map(file, mode, start, size)
        : new MappedWindow(file.map(mode, start, size), () -> {});
  }

  /** Calls {@code java.lang.foreign} by reflection, as the library is compiled for Java 17. */
  private static final class Arenas {
    private static final Cleaner CLEANER = Cleaner.create();

    static MappedWindow map(FileChannel file, FileChannel.MapMode mode, long start, long size)
        throws IOException {
      try {
        Class<?> arenaType = Class.forName("java.lang.foreign.Arena");
        Class<?> segmentType = Class.forName("java.lang.foreign.MemorySegment");
        AutoCloseable arena = (AutoCloseable) arenaType.getMethod("ofShared").invoke(null);
        Object segment =
            FileChannel.class
                .getMethod("map", FileChannel.MapMode.class, long.class, long.class, arenaType)
                .invoke(file, mode, start, size, arena);
        ByteBuffer buffer = (ByteBuffer) segmentType.getMethod("asByteBuffer").invoke(segment);
        return new MappedWindow(buffer, CLEANER.register(buffer, () -> close(arena))::clean);
      } catch (InvocationTargetException e) {
        throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("this Java lacks the foreign memory API", e);
      }
    }

    private static void close(AutoCloseable arena) {
      try {
        arena.close();
      } catch (Exception e) {
        throw new IllegalStateException("cannot unmap a file", e);
      }
    }
  }
}
