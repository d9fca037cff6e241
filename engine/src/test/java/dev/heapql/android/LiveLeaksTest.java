package dev.heapql.android;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.testing.Jdks;
import dev.heapql.testing.LiveDump;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real JVM, with real RxJava, and a lifecycle of the user's own. */
class LiveLeaksTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void eachLeakHasItsPatternAndSuspect(int release) {
    try (Heap heap = open(release)) {
      heap.query("define destroyed on LeakyServer.Client = closed");
      assertThat(Heaps.lines(heap, "select target.way, pattern from leaks()"))
          .containsExactlyInAnyOrder(
              "static | STATIC_FIELD",
              "lambda | INNER_CLASS",
              "listener | LISTENER",
              "thread local | THREAD_LOCAL",
              "executor | EXECUTOR_TASK",
              "subject | RXJAVA_SUBSCRIPTION",
              "interval | RXJAVA_SUBSCRIPTION",
              "thread | RUNNING_THREAD");
      assertThat(Heaps.lines(heap, "select target.way, suspect from leaks()"))
          .contains(
              "static | static LeakyServer.latest",
              "listener | static LeakyServer.LISTENERS[…] → LeakyServer$$Lambda.arg$1",
              "thread local | Thread.threadLocals[…]",
              "executor | Executors$RunnableAdapter.task → LeakyServer$$Lambda.arg$1",
              "subject | static LeakyServer.EVENTS → LambdaObserver.onNext → LeakyServer$$Lambda.arg$1",
              "interval | LambdaObserver.onNext → LeakyServer$$Lambda.arg$1");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void referencesHaveTheStatesThatTheProgramGaveThem(int release) {
    try (Heap heap = open(release)) {
      assertThat(
              Heaps.lines(
                  heap,
                  "select LeakyServer.active.state, LeakyServer.enqueued.state, LeakyServer.polled.state, LeakyServer.cleared.state"))
          .containsExactly("ACTIVE | ENQUEUED | INACTIVE | INACTIVE");
      assertThat(
              Heaps.lines(
                  heap,
                  "select pending, holder from finalizers() where object instanceof LeakyServer.Finalizable"))
          .containsExactly("false | LeakyServer.KEPT");
    }
  }

  private Heap open(int release) {
    return Heaps.open(LiveDump.of(LeakyServer.class).on(Jdks.require(release)).file(), folder);
  }
}
