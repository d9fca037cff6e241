package dev.heapql.benchmarks.workload;

import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.reflect.Proxy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A server with thousands of threads and class loaders. Most of its data hangs from stack frames
 * and thread locals. Under ZGC its addresses are sparse, and are written in no order.
 */
final class PluginHost {
  private static final int STACK_DEPTH = 30;
  private static final int EVENTS_PER_SESSION = 500;
  private static final ThreadLocal<Object> SESSION = new ThreadLocal<>();

  record Event(String name, Instant time, Map<String, Integer> counters) {}

  record Request(int depth, Object body, @Nullable Object attachment) {}

  final List<Object> plugins = new ArrayList<>();
  final Map<Object, SoftReference<byte[]>> resources = new WeakHashMap<>();

  PluginHost(Scale scale) {
    for (int left = scale.of(5000); left > 0; left--) {
      Object plugin = loadPlugin("plugin-" + left);
      plugins.add(plugin);
      resources.put(plugin.getClass(), new SoftReference<>(new byte[4096]));
    }
    int workers = scale.of(2000);
    Phaser parked = new Phaser(workers + 1);
    for (int number = 0; number < workers; number++) {
      startWorker(number, parked);
    }
    parked.arriveAndAwaitAdvance();
  }

  /** A proxy's class is defined anew in each loader that is asked for one. */
  private static Object loadPlugin(String name) {
    ClassLoader loader = new ClassLoader(name, PluginHost.class.getClassLoader()) {};
    return Proxy.newProxyInstance(
        loader, new Class<?>[] {Supplier.class}, (proxy, method, arguments) -> name);
  }

  private static void startWorker(int number, Phaser parked) {
    Runnable work =
        () -> {
          SESSION.set(session(number));
          serve(new Request(0, new byte[0], number == 0 ? new Needle() : null), parked);
        };
    Thread worker = new Thread(work, "worker-" + number);
    worker.setDaemon(true);
    worker.start();
  }

  private static Map<Long, Event> session(int worker) {
    Map<Long, Event> events = new TreeMap<>();
    for (int number = 0; number < EVENTS_PER_SESSION; number++) {
      Map<String, Integer> counters = new HashMap<>(Map.of("bytes", 1000 + number, "tries", 1));
      String name = "event-" + worker + "-" + number;
      events.put(1000L + number, new Event(name, Instant.ofEpochSecond(number), counters));
    }
    return events;
  }

  private static void serve(Request request, Phaser parked) {
    try {
      if (request.depth() < STACK_DEPTH) {
        serve(new Request(request.depth() + 1, new byte[256], null), parked);
      } else {
        parked.arrive();
        while (!Thread.currentThread().isInterrupted()) {
          LockSupport.park(request);
        }
      }
    } finally {
      Reference.reachabilityFence(request);
    }
  }
}
