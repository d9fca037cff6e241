package dev.heapql.analysis;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntSupplier;

/** Programs that leak in one way each, chosen by the first argument. */
@SuppressWarnings({"UnusedVariable", "ArrayRecordComponent"}) // Fields only hold.
public final class PlantedLeaks {
  static final String SECRET = "hunter2";
  static final int PLUGIN_BYTES = 100_000;

  static final Map<String, Session> SESSIONS = new HashMap<>();
  static final ThreadLocal<List<byte[]>> CONTEXT = ThreadLocal.withInitial(ArrayList::new);
  static final List<Object> HOOKS = new ArrayList<>();
  static final Service SERVICE = new Service();

  private static ClassLoader currentPlugin;
  private static ByteBuffer owner;
  private static ByteBuffer sliceOfOwner;
  private static IntBuffer intsOfOwner;
  private static ByteBuffer sliceOfLostOwner;
  private static ByteBuffer mapped;

  record Session(String token, byte[] state) {}

  record Event(byte[] payload, Runnable acknowledge) {}

  static final class Service {
    /** Larger than all that grows, so that only a comparison finds the leak. */
    final byte[] steady = new byte[4_000_000];

    final List<Event> history = new ArrayList<>();
  }

  /** Loaded anew by each plugin's loader. */
  public static final class Plugin {
    private static final byte[] TABLES = new byte[PLUGIN_BYTES];
  }

  private PlantedLeaks() {}

  public static void main(String[] arguments) throws Exception {
    switch (arguments[0]) {
      case "cache" -> fillCache();
      case "thread-local" -> fillThreadLocals(Integer.parseInt(arguments[1]));
      case "loader" -> reloadPlugin();
      case "growth" -> recordEvents(Integer.parseInt(arguments[1]));
      case "buffers" -> allocateBuffers();
      default -> throw new IllegalArgumentException(arguments[0]);
    }
  }

  private static void fillCache() {
    for (int i = 0; i < 5000; i++) {
      SESSIONS.put(SECRET + i, new Session(SECRET, new byte[2000]));
    }
  }

  /** A pool of this size gives each task a new thread. */
  private static void fillThreadLocals(int threads) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(threads, task -> new Thread(task, SECRET));
    for (int i = 0; i < threads; i++) {
      pool.submit(() -> fillContext(1200 / threads)).get();
    }
  }

  private static void fillContext(int chunks) {
    for (int i = 0; i < chunks; i++) {
      CONTEXT.get().add(new byte[10_000]);
    }
  }

  private static void reloadPlugin() throws Exception {
    URL[] classPath = {PlantedLeaks.class.getProtectionDomain().getCodeSource().getLocation()};
    try (URLClassLoader old = new URLClassLoader("old", classPath, null)) {
      HOOKS.add(old.loadClass(Plugin.class.getName()).getConstructor().newInstance());
    }
    currentPlugin = new URLClassLoader("current", classPath, null);
    Class.forName(Plugin.class.getName(), true, currentPlugin);
  }

  private static void recordEvents(int count) {
    if (count > 1000) {
      // The JVM numbers lambda classes as it meets them, so this one renames the next.
      IntSupplier extra = () -> count;
      HOOKS.add(extra);
    }
    for (int i = 0; i < count; i++) {
      int[] receipt = {i};
      SERVICE.history.add(new Event(new byte[104], () -> receipt[0]++));
    }
  }

  private static void allocateBuffers() throws IOException {
    owner = ByteBuffer.allocateDirect(300_000);
    sliceOfOwner = owner.slice(1000, 50_000).duplicate().asReadOnlyBuffer();
    intsOfOwner = owner.asIntBuffer();
    sliceOfLostOwner = ByteBuffer.allocateDirect(200_000).slice(0, 10);
    Path modules = Path.of(System.getProperty("java.home"), "lib", "modules");
    try (FileChannel file = FileChannel.open(modules)) {
      mapped = file.map(FileChannel.MapMode.READ_ONLY, 0, 100_000);
    }
  }
}
