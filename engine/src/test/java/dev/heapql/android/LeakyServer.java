package dev.heapql.android;

import io.reactivex.rxjava3.core.Observable;
import io.reactivex.rxjava3.subjects.PublishSubject;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Leaks closed clients in each way that any JVM can. Each is named after its way. */
final class LeakyServer {
  private static final PublishSubject<String> EVENTS = PublishSubject.create();
  private static final List<Runnable> LISTENERS = new ArrayList<>();
  private static final ThreadLocal<Client> CURRENT = new ThreadLocal<>();
  private static final ScheduledExecutorService TIMER =
      Executors.newSingleThreadScheduledExecutor();
  private static final List<Object> KEPT = new ArrayList<>();
  static Runnable deferred;
  static Client latest;

  private LeakyServer() {}

  static final class Client {
    final String way;
    boolean closed = true;

    Client(String way) {
      this.way = way;
    }

    void use(Object unused) {}
  }

  static final class Finalizable {
    @Override
    @SuppressWarnings({"deprecation", "removal", "Finalize"})
    protected void finalize() {
      KEPT.clear();
    }
  }

  @SuppressWarnings({"FutureReturnValueIgnored", "CheckReturnValue"}) // Those are the leaks.
  public static void main(String[] arguments) throws InterruptedException {
    latest = new Client("static");
    deferred = taskOf(new Client("lambda"));
    LISTENERS.add(taskOf(new Client("listener")));
    CURRENT.set(new Client("thread local"));
    TIMER.schedule(taskOf(new Client("executor")), 1, TimeUnit.DAYS);
    EVENTS.map(String::trim).subscribe(new Client("subject")::use);
    Observable.interval(1, TimeUnit.DAYS).subscribe(new Client("interval")::use);
    EVENTS.subscribe(new Client("disposed")::use).dispose();
    startThread(new Client("thread"));

    Client open = new Client("open");
    open.closed = false;
    KEPT.addAll(List.of(open, new Finalizable(), new SoftReference<>(new Client("soft"))));
    keepReferences();
  }

  private static Runnable taskOf(Client client) {
    return () -> client.use("");
  }

  private static void startThread(Client client) {
    Runnable forever =
        () -> {
          while (client.closed) {
            LockSupport.park();
          }
        };
    new Thread(forever).start();
  }

  static Reference<Object> active;
  static Reference<Object> enqueued;
  static Reference<Object> polled;
  static Reference<Object> cleared;

  private static void keepReferences() throws InterruptedException {
    ReferenceQueue<Object> queue = new ReferenceQueue<>();
    active = new WeakReference<>(KEPT, queue);
    polled = new WeakReference<>(KEPT, queue);
    polled.enqueue();
    KEPT.add(queue.remove());
    enqueued = new WeakReference<>(KEPT, queue);
    enqueued.enqueue();
    cleared = new WeakReference<>(new Object());
    cleared.clear();
  }
}
