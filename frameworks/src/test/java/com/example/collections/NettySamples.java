package com.example.collections;

import static com.example.collections.Reflection.construct;
import static com.example.collections.Sample.keep;

import com.example.collections.Sample.Shape;
import com.example.support.Dumps;
import io.netty.handler.codec.http.CombinedHttpHeaders;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.ReadOnlyHttpHeaders;
import io.netty.util.AsciiString;
import io.netty.util.collection.CharObjectHashMap;
import io.netty.util.collection.IntCollections;
import io.netty.util.collection.IntObjectHashMap;
import io.netty.util.collection.LongObjectHashMap;
import io.netty.util.internal.PlatformDependent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Fills Netty's maps and headers, and the queues that it takes from JCTools. */
public final class NettySamples {
  private static final String QUEUES = "io.netty.util.internal.shaded.org.jctools.queues.";

  private NettySamples() {}

  public static void main(String[] arguments) throws IOException {
    for (int size : Sample.SIZES) {
      primitiveMaps(size);
      headers(new DefaultHttpHeaders(), size);
      headers(new CombinedHttpHeaders(true), size);
      queue(PlatformDependent::newMpscQueue, size);
      queue(() -> PlatformDependent.newMpscQueue(4096), size);
      queue(() -> PlatformDependent.newFixedMpscQueue(1024), size);
      queue(PlatformDependent::newSpscQueue, size);
      for (String name :
          List.of("MpscUnboundedArrayQueue", "atomic.MpscUnboundedAtomicArrayQueue")) {
        queue(() -> queueOf(name, 16), size);
      }
      queue(() -> queueOf("atomic.MpscAtomicArrayQueue", 1024), size);
    }
    keep(Shape.MAP, EmptyHttpHeaders.INSTANCE, EmptyHttpHeaders.INSTANCE.iteratorCharSequence());
    HttpHeaders fixed = new ReadOnlyHttpHeaders(true, "host", "localhost", "accept", "text/plain");
    keep(Shape.ORDERED_MAP, fixed, fixed.iteratorCharSequence());
    Dumps.dumpAndExit();
  }

  private static void primitiveMaps(int size) {
    keep(Shape.MAP, filled(new IntObjectHashMap<>(), size, i -> i - 2));
    keep(Shape.MAP, filled(new LongObjectHashMap<>(), size, i -> (long) i << 40));
    keep(Shape.MAP, filled(new CharObjectHashMap<>(), size, i -> (char) ('A' + i)));
    keep(Shape.MAP, IntCollections.unmodifiableMap(filled(new IntObjectHashMap<>(), size, i -> i)));
  }

  private static <K, M extends Map<K, String>> M filled(M map, int size, IntFunction<K> keys) {
    IntStream.range(0, size).forEach(i -> map.put(keys.apply(i), Sample.valueOf("k" + i)));
    IntStream.range(11, 20).forEach(i -> map.remove(keys.apply(i)));
    return map;
  }

  private static void headers(HttpHeaders headers, int size) {
    List<String> names = Sample.keys(size);
    names.forEach(name -> headers.add(name, "v" + name));
    names.stream().skip(11).limit(9).forEach(headers::remove);
    if (size > 0) {
      headers.add(new AsciiString("an x-name").subSequence(3, 9, false), "first");
      headers.add("x-name", "first");
    }
    keep(Shape.MULTIMAP, headers, headers.iteratorCharSequence());
  }

  @SuppressWarnings("unchecked")
  private static Queue<String> queueOf(String name, int capacity) {
    return (Queue<String>) construct(QUEUES + name, capacity);
  }

  /** Not all of them have an iterator, so a twin is emptied. */
  private static void queue(Supplier<Queue<String>> queues, int size) {
    Queue<String> twin = filled(queues.get(), size);
    List<String> elements = new ArrayList<>();
    while (!twin.isEmpty()) {
      elements.add(twin.poll());
    }
    keep(Shape.LIST, filled(queues.get(), size), elements.iterator());
  }

  private static Queue<String> filled(Queue<String> queue, int size) {
    List<String> elements = Sample.keys(size);
    for (int i = 0; i < size; i++) {
      queue.offer(elements.get(i));
      if (i % 3 == 2) {
        queue.poll();
      }
    }
    return queue;
  }
}
