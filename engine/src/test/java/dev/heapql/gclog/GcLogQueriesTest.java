package dev.heapql.gclog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.Heap;
import dev.heapql.HeapQlException;
import dev.heapql.Result;
import dev.heapql.query.Transcript;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What queries and gates make of logs. */
class GcLogQueriesTest {
  private static final Heap NO_DUMP = Heap.none();
  private static final String PAUSE_GATE = "assert empty(gclog($log) where pause > 5ms)";
  private static final String ART =
      "01-01 10:00:00.000  77  78 I app: Background concurrent copying GC freed 9(8KB) AllocSpace objects,"
          + " 0(0B) LOS objects, 46% free, 8MB/16MB, paused 2ms total ";
  private static final Map<String, String> LOGS =
      Map.of(
          "zgc", "[1.0s][gc] GC(0) Garbage Collection (Warmup) 8M(12%)->4M(6%)",
          "untimed", "[GC 900K->500K(1000K), 0.001 secs]",
          "marks", "1.0: [GC (CMS Initial Mark) 30K(40K), 0.001 secs]",
          "garbled", "1.0: [GC (Allocation Failure) 900K-&gt;500K(1000K), 0.001 secs]",
          "no heap line", "1.0: [GC pause (G1 Evacuation Pause) (young), 0.001 secs]",
          "two jvms", "[1.0s] GC(0) Pause Full (A) 9M->1M(64M) 1ms\n".repeat(2),
          "slow art", ART + "120ms",
          "all art", ART + "120ms\n" + ART + "20ms",
          "cut", "GC(0) Pause Full (A) 9M->1M(64M) 1ms\nGC(1) Pause Full (A) 9M->1M(64M) 90");

  @TempDir Path folder;

  @AfterAll
  static void closeHeap() {
    NO_DUMP.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          no-leak.log;          select trend from gcsummary($log);                UNKNOWN
          leak-to-the-end.log;  select trend from gcsummary($log);                CLIMBING
          three-runs.log;       select run, trend from gcsummary($log);           1 | CLIMBING, 2 | CLIMBING, 3 | CLIMBING
          falling.log;          select trend, growth_per_minute < 0 from gcsummary($log); FALLING | true
          falling.log;          select summary like "(?s).*falling by.*" from gcsummary($log); true
          printgcid-time.log;   select time from gclog($log);                     600000.0, 1200000.0, 1800000.0
          glued-opening.log;    select count(*), sum(pause) from gclog($log);     4 | 40.0
          remark-lost.log;      select count(*), sum(pause) from gclog($log);     1 | 500.0
          shenandoah-jdk8.log;  select pause, used / 1MB from gclog($log);        3.0 | 10
          """)
  void givesTheKnownAnswer(String file, String query, String rows) {
    Result result = run(query, Logs.RESOURCES.resolve(file));

    assertThat(String.join(", ", Transcript.rows(result))).isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          zgc;      gclog($log) where pause > 5ms;               collection's pause
          zgc;      gcsummary($log) where longest_pause > 5ms;   collection's pause
          zgc;      gclog($log) where total > 1GB;               collection's total
          zgc;      gclog($log) where used > 1GB;
          zgc;      gcsummary($log) where trend = CLIMBING;      too few collections saw the old
          zgc;      gcsummary($log) where growth_per_minute > 1; too few collections saw the old
          zgc;      gcsummary($log) where collections > 1;
          untimed;  gclog($log) where time > 1s and pause > 0ms; collection's time
          untimed;  gclog($log) where pause > 5ms;
          marks;    gclog($log) where used > 1GB;
          garbled;  gclog($log) where used > 1KB;                collection's used
          no heap line; gclog($log) where used > 1KB;            collection's used
          no heap line; gclog($log) where pause > 5ms;
          two jvms; gclog($log) where pause > 5ms;               repeat or go back at line 2 of gc.log
          slow art; gclog($log) where pause > 3ms;               ART logged only
          slow art; gcsummary($log) where total_pause > 1s;      ART logged only
          slow art; gclog($log) where used > 1GB;
          all art;  gclog($log) where pause > 3ms;
          all art;  gcsummary($log) where total_pause > 1s;
          all art;  gclog($log) where pause > 3ms and pid = 77;
          all art;  gclog($log) where pause > 3ms and pid = 78;  no collection of process 78. It has those of 77.
          all art;  gcsummary($log) where pid in (7, 77) and freed > 1GB; no collection of process 7.
          all art;  gclog($log) where pid > 78;
          untimed;  gclog($log) where pid = 77;                  It gives no pids
          untimed;  gclog($log) where cause = "System.gc()";     collection's cause
          cut;      gclog($log) where pause > 5ms;               line 2 of gc.log
          """)
  void aGatePassesOnlyIfTheLogTellsWhatItReads(String log, String query, String doubt)
      throws IOException {
    Path file = Files.writeString(folder.resolve("gc.log"), LOGS.get(log));
    String gate = "assert empty(" + query + ")";

    if (doubt == null) {
      assertThat(run(gate, file).kind()).isEqualTo(Result.Kind.ASSERTION_PASSED);
    } else {
      assertUndecided(gate, file, doubt);
    }
  }

  @Test
  void aGateDoesNotPassOnAFileThatWasNotRead() throws IOException {
    String log = Files.readString(Logs.RESOURCES.resolve("no-leak.log"));
    Path gzipped =
        Files.write(folder.resolve("a.gz"), Logs.gzip(log.getBytes(StandardCharsets.UTF_8)));
    Path empty = Files.createFile(folder.resolve("empty.log"));

    assertThat(run(PAUSE_GATE, gzipped).kind()).isEqualTo(Result.Kind.ASSERTION_FAILED);
    assertUndecided(PAUSE_GATE, empty, "holds no garbage collections");
    for (String encoding : new String[] {"UTF-16", "UTF-16LE", "UTF-16BE"}) {
      Path wide = Files.write(folder.resolve("wide.log"), log.getBytes(encoding));
      assertThatThrownBy(() -> run(PAUSE_GATE, wide))
          .isInstanceOf(HeapQlException.class)
          .hasMessageContaining("UTF-16");
    }
    assertThatThrownBy(() -> run(PAUSE_GATE, Path.of("../examples/sample.hprof")))
        .isInstanceOf(HeapQlException.class)
        .hasMessageEndingWith("it is a heap dump, not a GC log");
  }

  private static void assertUndecided(String gate, Path log, String doubt) {
    assertThatThrownBy(() -> run(gate, log))
        .isInstanceOfSatisfying(
            HeapQlException.class,
            e -> {
              assertThat(e.kind()).isEqualTo(HeapQlException.Kind.UNDECIDED);
              assertThat(e.render()).containsOnlyOnce("doubt: ").contains(doubt);
            });
  }

  private static Result run(String query, Path log) {
    return NO_DUMP.prepare(query).with("log", log).run();
  }
}
