package dev.heapql.model.threads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.Result;
import dev.heapql.analysis.Answers;
import dev.heapql.testing.Jdks;
import dev.heapql.testing.LiveDump;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What threads wait for, against what the program and its JVM say. */
class WaitsTest {
  /** A dump does not tell the monitors of these, or the holders of their locks. */
  private static final String UNTOLD = "('blocked', 'timed-wait', 'stamped', 'writer-of-shared')";

  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void threadsWaitForWhatTheProgramSaysAndBehindWhomTheJvmSays(int java) {
    Path dump = LiveDump.of(Waiters.class).on(Jdks.require(java)).file();

    String awaited = " from threads() t join entries(Waiters.AWAITED) e on e.key = t.name";
    assertThat(
            certain(
                dump,
                "select t.name, t.waits_for = e.value"
                    + awaited
                    + " where t.name not in ('blocked', 'timed-wait')"))
        .hasSizeGreaterThan(15)
        .allMatch(row -> row.endsWith(" | true"));

    String owners = " from threads() t join entries(Waiters.OWNERS) e on e.key = t.name";
    assertThat(
            certain(
                dump,
                "select t.name, t.lock_owner.name = e.value"
                    + owners
                    + " where t.name not in "
                    + UNTOLD
                    + " and t.name != 'signalled'"))
        .hasSizeGreaterThan(4)
        .allMatch(row -> row.endsWith(" | true"));

    // The JVM does not know these owners.
    assertThat(
            certain(
                dump,
                "select name, lock_owner.name from threads()"
                    + " where name in ('future', 'joiner', 'signalled', 'writer') order by 1"))
        .containsExactly(
            "future | runner", "joiner | runner", "signalled | signaller", "writer | reading");

    // Nor does it see that a thread which asks to write while it reads waits for itself.
    assertThat(
            certain(
                dump, "select name from threads() where name not in " + UNTOLD + " and deadlocked"))
        .containsAll(certain(dump, "select text from elements(Waiters.DEADLOCKED)"))
        .containsExactlyInAnyOrder("left", "right", "upgrader");
  }

  @Test
  void anOwnerThatTheDumpDoesNotTellIsADoubt() {
    try (Heap heap = Heap.open(LiveDump.of(Waiters.class).file())) {
      for (String thread : new String[] {"blocked", "stamped", "writer-of-shared"}) {
        Result owner = heap.query("select lock_owner from threads() where name = '" + thread + "'");

        assertThat(owner).singleElement().satisfies(row -> assertThat(row.get(0)).isNull());
        assertThat(owner.doubts()).as(thread).hasSize(1);
      }
    }
  }

  @Test
  void virtualThreadsWithOneStackAreOneRow() {
    LiveDump crowd = LiveDump.of(VirtualCrowd.class).on(Jdks.require(25)).withArguments("5000");
    Path dump = crowd.file();

    assertThat(
            certain(
                dump,
                "select count, state, names, regex_extract(app_frame, '(\\w+)\\(')"
                    + " from stacks(threads() where virtual)"))
        .containsExactlyInAnyOrder(
            "5000 | WAITING | visitor-# | waitAtGate",
            "3 | WAITING | locker-# | sleepWithLock",
            "1 | TIMED_WAITING | owner | sleepForever",
            "1 | RUNNABLE | spinner | spin");
    assertThat(
            certain(
                dump, "select distinct lock_owner.name from threads() where name like 'locker.*'"))
        .containsExactly("owner");
  }

  private static List<String> certain(Path dump, String query) {
    assertThat(Answers.doubts(dump, query)).as(query).isEmpty();
    return Answers.of(dump, query);
  }
}
