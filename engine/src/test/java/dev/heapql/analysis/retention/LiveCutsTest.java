package dev.heapql.analysis.retention;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.heapql.graph.NodeSet;
import dev.heapql.model.Snapshot;
import dev.heapql.model.references.Link;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Dumps this very JVM, clears what the cut names, and lets the collector judge. */
@SuppressWarnings({"UnusedVariable", "UnnecessaryLambda"}) // Fields and captures only hold.
class LiveCutsTest {
  private static final class Screen {
    Supplier<Screen> listener() {
      return () -> this;
    }
  }

  private static final class Holder {
    Object held;
  }

  private static final Holder HOLDER = new Holder();
  private static final Object[] SLOTS = new Object[3];
  private static Object cached;

  private static WeakReference<Screen> leak() {
    Screen screen = new Screen();
    HOLDER.held = screen;
    SLOTS[1] = screen.listener();
    cached = new ArrayList<>(List.of(screen, screen.listener()));
    return new WeakReference<>(screen);
  }

  @Test
  void clearingTheCutLetsTheObjectBeCollected(@TempDir Path folder) throws Exception {
    WeakReference<Screen> screen = leak();
    Path file = folder.resolve("self.hprof");
    ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
        .dumpHeap(file.toString(), true);
    Snapshot snapshot = Snapshot.openUncached(file);
    int[] screens = snapshot.objects().instancesOf(Screen.class.getName());

    List<Link> cut = Cuts.of(snapshot).cuts(NodeSet.of(snapshot.objects().count(), screens));

    assertThat(cut).extracting(Link::label).containsExactlyInAnyOrder("held", "[1]", "cached");
    for (Link link : cut) {
      System.gc();
      assertThat(screen.refersTo(null)).isFalse();
      clear(link);
    }
    System.gc();
    assertThat(screen.refersTo(null)).isTrue();
  }

  private static void clear(Link link) throws ReflectiveOperationException {
    if (link.field() == null) {
      SLOTS[link.slot()] = null;
    } else {
      Class.forName(link.field().owner().name()).getDeclaredField(link.label()).set(HOLDER, null);
    }
  }
}
