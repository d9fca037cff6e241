package dev.heapql.model.threads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.Ref;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.Jdks;
import dev.heapql.testing.LiveDump;
import dev.heapql.testing.RootTag;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThreadsTest {
  /** Starts a thread in each state, named after it. */
  static final class InEachState {
    static final ThreadLocal<String> USER = new ThreadLocal<>();
    static final Object LOCK = new Object();
    static final List<Thread> THREADS = new ArrayList<>();

    record Local() {}

    /** Has fields with the names of Thread's own. */
    static final class Misleading extends Thread {
      final boolean daemon = false;
      final int threadStatus = 0;

      Misleading(Runnable task) {
        super(task);
      }
    }

    public static void main(String[] arguments) throws ReflectiveOperationException {
      start(new Misleading(InEachState::holdAndWait), "", Thread.State.WAITING);
      start(new Thread(InEachState::holdAndWait), "", Thread.State.BLOCKED);
      start(new Thread(InEachState::doze), "", Thread.State.TIMED_WAITING);
      start(new Thread(() -> {}), "", Thread.State.TERMINATED);
      if (Runtime.version().feature() >= 21) {
        start(virtual(InEachState::doze), "virtual ", Thread.State.TIMED_WAITING);
        start(virtual(() -> {}), "virtual ", Thread.State.TERMINATED);
      }
    }

    static void holdAndWait() {
      Local local = new Local();
      USER.set("ada");
      synchronized (LOCK) {
        while (!Thread.interrupted()) {
          LockSupport.park();
        }
      }
      USER.set(local.toString());
    }

    static void doze() {
      while (!Thread.interrupted()) {
        LockSupport.parkNanos(Long.MAX_VALUE);
      }
    }

    static Thread virtual(Runnable task) throws ReflectiveOperationException {
      Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
      return (Thread)
          Class.forName("java.lang.Thread$Builder")
              .getMethod("unstarted", Runnable.class)
              .invoke(builder, task);
    }

    static void start(Thread thread, String prefix, Thread.State awaited) {
      THREADS.add(thread);
      thread.setName(prefix + awaited);
      thread.setDaemon(true);
      thread.start();
      while (thread.getState() != awaited) {
        LockSupport.parkNanos(1_000_000);
      }
    }
  }

  @TempDir Path folder;

  private Snapshot snapshot;
  private Threads threads;

  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void listsLiveThreadsWithTheirStates(int feature) {
    openLive(feature);

    for (String state : List.of("WAITING", "BLOCKED", "TIMED_WAITING")) {
      assertThat(threads.state(named(state))).isEqualTo(state);
      assertThat(threads.daemon(named(state))).isTrue();
    }
    assertThat(threads.state(named("main"))).isEqualTo("RUNNABLE");
    assertThat(threads.daemon(named("main"))).isFalse();
    assertThat(threads.isVirtual(named("main"))).isFalse();
    assertThat(Arrays.stream(threads.all()).mapToObj(threads::name))
        .noneMatch(name -> name.endsWith("TERMINATED"));
  }

  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void readsFramesLocalsAndThreadLocals(int feature) {
    openLive(feature);
    int thread = named("WAITING");
    String fixture = InEachState.class.getName();
    Threads.Frame frame =
        threads.frames(thread).stream()
            .filter(call -> call.method().equals(fixture + ".holdAndWait"))
            .findFirst()
            .orElseThrow();

    assertThat(frame.file()).isEqualTo("ThreadsTest.java");
    assertThat(frame.line()).isPositive();
    assertThat(frame.locals())
        .extracting(local -> snapshot.objects().classOf(local.id()).name())
        .contains(fixture + "$Local");
    assertThat(threads.stack(thread))
        .startsWith("at jdk.internal.misc.Unsafe.park(Native Method)\n");
    assertThat(threads.threadLocals(thread))
        .singleElement()
        .satisfies(
            local -> {
              assertThat(new Ref(local.variable()))
                  .isEqualTo(snapshot.objects().staticValue(fixture, "USER"));
              assertThat(snapshot.texts().string(((Ref) local.value()).id())).isEqualTo("ada");
            });
  }

  @Test
  void listsVirtualThreads() {
    openLive(25);
    int thread = named("virtual TIMED_WAITING");

    assertThat(threads.isVirtual(thread)).isTrue();
    assertThat(threads.state(thread)).isEqualTo("TIMED_WAITING");
    assertThat(threads.stack(thread)).contains("InEachState.doze");
  }

  @Test
  void artTellsNoStateAndMayNameNoFrameForALocal() {
    DumpBuilder dump = DumpBuilder.art();
    DumpInstance local = dump.object();
    dump.thread("main").holds(RootTag.JAVA_FRAME, local).object().set("nativePeer", 0x7000L);
    open(dump.writeTo(folder.resolve("art.hprof")));
    int thread = named("main");
    Ref held = new Ref(snapshot.objects().idOf(local.address()));

    assertThat(threads.state(thread)).isNull();
    assertThat(threads.frames(thread))
        .containsExactly(
            new Threads.Frame(thread, 0, Threads.UNKNOWN_METHOD, null, null, List.of(held)));
  }

  @Test
  void dalvikKeepsTheStateInAnotherObject() {
    DumpBuilder dump = DumpBuilder.dalvik();
    DumpInstance peer = dump.defineClass("java.lang.VMThread", "int status").newInstance(3);
    dump.start(dump.defineClass("java.lang.Thread", "name", "vmThread").newInstance("main", peer));
    open(dump.writeTo(folder.resolve("dalvik.hprof")));

    assertThat(threads.state(named("main"))).isEqualTo("BLOCKED");
  }

  private int named(String name) {
    return Arrays.stream(threads.all())
        .filter(thread -> name.equals(threads.name(thread)))
        .findFirst()
        .orElseThrow();
  }

  private void openLive(int feature) {
    open(LiveDump.of(InEachState.class).on(Jdks.require(feature)).file());
  }

  private void open(Path dump) {
    snapshot = Snapshot.openUncached(dump);
    threads = Threads.of(snapshot);
  }
}
