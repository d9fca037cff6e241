package com.example.collections;

import static com.example.collections.Sample.keep;

import com.example.collections.Sample.Shape;
import com.example.support.Dumps;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.apache.tomcat.util.collections.CaseInsensitiveKeyMap;
import org.apache.tomcat.util.collections.ManagedConcurrentWeakHashMap;
import org.apache.tomcat.util.collections.SynchronizedQueue;
import org.apache.tomcat.util.collections.SynchronizedStack;
import org.apache.tomcat.util.threads.TaskQueue;
import org.apache.tomcat.util.threads.ThreadPoolExecutor;
import org.eclipse.jetty.util.BlockingArrayQueue;

/** Fills the queues and maps of Tomcat and Jetty. */
public final class ServerSamples {
  private ServerSamples() {}

  public static void main(String[] arguments) throws IOException {
    for (int size : Sample.SIZES) {
      Queue<String> jobs = new BlockingArrayQueue<>();
      SynchronizedQueue<String> events = new SynchronizedQueue<>(8);
      SynchronizedStack<String> processors = new SynchronizedStack<>();
      List<String> queued = Sample.keys(size);
      for (String key : Sample.keys(size)) {
        jobs.offer("early");
        jobs.poll();
        processors.push(key);
      }
      jobs.addAll(Sample.keys(size));
      Sample.keys(size).forEach(events::offer);
      keep(Shape.LIST, jobs);

      events.poll();
      keep(Shape.LIST, events, queued.stream().skip(1).iterator());
      Collections.reverse(queued);
      keep(Shape.LIST, processors, queued.iterator());

      keep(Shape.MAP, Sample.fill(new CaseInsensitiveKeyMap<>(), size));
    }
    Map<String, String> weak = new ManagedConcurrentWeakHashMap<>();
    weak.put("a constant", "its value");
    keep(Shape.MAP, weak);
    taskQueue();
    Dumps.dumpAndExit();
  }

  /** Its executor has more workers than it has tasks, which must not pass for its elements. */
  private static void taskQueue() {
    TaskQueue tasks = new TaskQueue();
    ThreadPoolExecutor executor = new ThreadPoolExecutor(2, 2, 1, TimeUnit.DAYS, tasks);
    executor.prestartAllCoreThreads();
    tasks.setParent(executor);
    keep(Shape.LIST, tasks);
  }
}
