package dev.heapql.examples.sample;

import dev.heapql.examples.sample.SampleObject.Instance;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Bitmaps, each registered with the cleaner that would free its native memory. */
final class SampleBitmaps {
  private static final int BYTES_PER_PIXEL = 4;
  private static final int NATIVE_OVERHEAD = 32;

  private final SampleHeap heap;
  private @Nullable Instance lastCleaner;
  private long nextPointer = 0x7a_4000_0000L;

  SampleBitmaps(SampleHeap heap) {
    this.heap = heap;
  }

  /** A square picture of a disc in a colour, with its pixels in the Java heap. */
  Instance disc(int side, int rgb) {
    ByteBuffer pixels = ByteBuffer.allocate(side * side * BYTES_PER_PIXEL);
    for (int y = -side / 2; y < side / 2; y++) {
      for (int x = -side / 2; x < side / 2; x++) {
        boolean inside = 6 * (x * x + y * y) < side * side;
        pixels.putInt((inside ? rgb : 0xFFFFFF) << Byte.SIZE | 0xFF);
      }
    }
    return bitmap(side, side, 0).set("mBuffer", heap.bytes(pixels.array()));
  }

  /** A picture whose pixels are in native memory, as they are in one from another process. */
  Instance inNativeMemory(int width, int height) {
    return bitmap(width, height, width * height * BYTES_PER_PIXEL);
  }

  private Instance bitmap(int width, int height, int nativePixelBytes) {
    nextPointer += 0x80;
    Instance bitmap =
        heap.create("android.graphics.Bitmap")
            .set("mWidth", width)
            .set("mHeight", height)
            .set("mNativePtr", nextPointer);
    Instance registry =
        heap.create("libcore.util.NativeAllocationRegistry")
            .set("size", NATIVE_OVERHEAD + nativePixelBytes);
    Instance thunk =
        heap.create("libcore.util.NativeAllocationRegistry$CleanerThunk")
            .set("nativePtr", nextPointer)
            .set("this$0", registry);
    Instance cleaner = heap.create("sun.misc.Cleaner").set("referent", bitmap).set("thunk", thunk);
    if (lastCleaner != null) {
      cleaner.set("next", lastCleaner.set("prev", cleaner));
    }
    lastCleaner = cleaner;
    heap.type("sun.misc.Cleaner").set("first", cleaner);
    return bitmap;
  }
}
