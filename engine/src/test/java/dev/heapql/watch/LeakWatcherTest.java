package dev.heapql.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.Heap;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LeakWatcherTest {
  private static final List<Runnable> LISTENERS = new ArrayList<>();

  private final List<Object> kept = new ArrayList<>();

  @TempDir Path folder;

  static final class Screen {
    final byte[] pixels = new byte[100_000];

    Screen listen() {
      LISTENERS.add(() -> Arrays.fill(pixels, (byte) 0));
      return this;
    }
  }

  @AfterEach
  void forgetListeners() {
    LISTENERS.clear();
  }

  @Test
  void anObjectThatIsLetGoPassesAtTheFirstCollection() {
    // With such patience, any waiting at all would hang the test.
    LeakWatcher watcher = new LeakWatcher().waitUpTo(Duration.ofDays(1)).keepDumpsIn(folder);
    watcher.watch(new Screen());

    watcher.assertAllCollected();
    LeakWatcher.assertCollected(Screen::new);

    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void anotherThreadHasTimeToLetGo() {
    LeakWatcher watcher = new LeakWatcher().waitUpTo(Duration.ofMinutes(1));
    watcher.watch(new Screen().listen());
    CompletableFuture.delayedExecutor(150, TimeUnit.MILLISECONDS).execute(LISTENERS::clear);

    assertThatCode(watcher::assertAllCollected).doesNotThrowAnyException();
  }

  @Test
  void aLeakFailsWithItsTraceAndLeavesNoFiles() throws IOException {
    Set<Path> before = scratchFolders();

    assertThatThrownBy(() -> LeakWatcher.assertCollected(() -> new Screen().listen()))
        .isInstanceOf(AssertionError.class)
        .hasMessageStartingWith("1 watched object was not collected.")
        .hasMessageContaining("LeakWatcherTest$Screen retains 100,0")
        .hasMessageContaining("static LeakWatcherTest.LISTENERS[0]")
        .hasMessageContaining("╰→ dev.heapql.watch.LeakWatcherTest$Screen@0x")
        .hasMessageNotContainingAny("Watch.", "Watch@", "LeakWatcher.", "LeakWatcher@", "referent");

    assertThat(before).containsAll(scratchFolders());
  }

  @Test
  void leaksAreGroupedByCauseAndWhatIsSoftlyHeldOrIgnoredIsNone() throws IOException {
    LeakWatcher watcher =
        new LeakWatcher().waitUpTo(Duration.ZERO).keepDumpsIn(folder.resolve("a b"));
    watcher.watch(new Screen().listen(), "a closed screen");
    watcher.watch(new Screen().listen(), "a closed screen");
    kept.add(new SoftReference<>(watcher.watch(new Screen(), "soft")));
    List<Screen> local = List.of(watcher.watch(new Screen(), "ignored"));
    watcher.ignoreHolder(local);
    kept.add(local);
    new LeakWatcher().watch(new Screen().listen(), "another watcher's");
    Thread.currentThread().interrupt();

    assertThatThrownBy(watcher::assertAllCollected)
        .hasMessageStartingWith("2 watched objects were not collected.")
        .hasMessageContaining("a closed screen (dev.heapql.watch.LeakWatcherTest$Screen) retains")
        .hasMessageContaining("1 more like it")
        .hasMessageContaining("The heap dump is " + folder.resolve("a b"))
        .hasMessageNotContainingAny("soft", "ignored", "another watcher's");

    assertThat(Thread.interrupted()).isTrue();
    assertThatCode(watcher::assertAllCollected).doesNotThrowAnyException();
    try (Stream<Path> dumps = Files.list(folder.resolve("a b"));
        Heap heap = Heap.open(dumps.findFirst().orElseThrow())) {
      assertThat(heap.query("instances(LeakWatcherTest$Screen)").toList()).hasSize(5);
    }
  }

  private static Set<Path> scratchFolders() throws IOException {
    try (Stream<Path> files = Files.list(Path.of(System.getProperty("java.io.tmpdir")))) {
      return files
          .filter(file -> file.getFileName().toString().startsWith("heapql-watch"))
          .collect(Collectors.toSet());
    }
  }
}
