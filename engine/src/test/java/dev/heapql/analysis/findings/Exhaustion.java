package dev.heapql.analysis.findings;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Runs out of memory in the way that the first argument names. The second is the dump's path. */
public final class Exhaustion {
  static List<Object> kept = new ArrayList<>();
  static final List<Object> ICONS = new ArrayList<>();

  private Exhaustion() {}

  public static void main(String[] args) throws IOException {
    // Once the heap is full, a call that has yet to be linked fails too.
    boolean isDirect = args[0].equals("direct");
    try {
      switch (args[0]) {
        case "leak" -> leak(1_000);
        case "largeArrays" -> leak(600_000);
        case "doubling" -> joinLines();
        case "oneArray" -> render(1 << 30);
        case "beyondAnyArray" -> render(Integer.MAX_VALUE);
        case "metaspace" -> loadPlugins();
        default -> mapTiles();
      }
    } catch (OutOfMemoryError e) {
      if (isDirect) {
        kept.add(e);
        System.out.println(e.getStackTrace()[0]);
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(args[1], true);
      }
      kept = null;
    }
  }

  private static void leak(int bytes) {
    while (kept.add(new byte[bytes])) {
      Thread.onSpinWait();
    }
  }

  private static void joinLines() {
    StringBuilder text = new StringBuilder();
    while (!text.append("a line of the export\n").isEmpty()) {
      Thread.onSpinWait();
    }
  }

  private static void render(int pixels) {
    for (int i = 0; i < 17_000; i++) {
      ICONS.add(new byte[1_000]);
    }
    kept.add(new int[pixels]);
  }

  private static void mapTiles() {
    while (kept.add(ByteBuffer.allocateDirect(1 << 20))) {
      Thread.onSpinWait();
    }
  }

  private static void loadPlugins() throws IOException {
    try (InputStream in = Exhaustion.class.getResourceAsStream("Exhaustion.class")) {
      byte[] code = in.readAllBytes();
      while (kept.add(new PluginLoader().define(code))) {
        Thread.onSpinWait();
      }
    }
  }

  private static final class PluginLoader extends ClassLoader {
    Class<?> define(byte[] code) {
      return defineClass(null, code, 0, code.length);
    }
  }
}
