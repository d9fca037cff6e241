package com.example.incidents.shaded;

import com.example.support.Dumps;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Keeps buffers of the copy of Netty that gRPC bundles, which is no public API. */
public final class FrameLog {
  static final List<Object> FRAMES = new ArrayList<>();

  private FrameLog() {}

  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    Class<?> pool = Class.forName("io.grpc.netty.shaded.io.netty.buffer.PooledByteBufAllocator");
    Object allocator = pool.getField("DEFAULT").get(null);
    for (int i = 0; i < 1_200; i++) {
      FRAMES.add(pool.getMethod("directBuffer", int.class).invoke(allocator, 64 << 10));
    }
    Dumps.dumpAndExit();
  }
}
