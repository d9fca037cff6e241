package dev.heapql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.testing.LiveDump;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What holds for all built-in layout rules. The frameworks module tests each library's own. */
class LibraryCollectionsTest {
  private static final String HELD = "LibraryCollectionsTest.Program.";

  @TempDir static Path cache;
  private static Heap heap;

  static final class Program {
    static final Int2IntMap PINS = filled(3);
    static final Int2IntMap SMALL_MISCOUNTED = filled(3);
    static final Int2IntMap LARGE_MISCOUNTED = filled(5000);
    static final IntList OVERSIZED = new IntArrayList(1000);

    public static void main(String[] arguments) throws ReflectiveOperationException {
      Field size = Int2IntOpenHashMap.class.getDeclaredField("size");
      size.setAccessible(true);
      size.set(SMALL_MISCOUNTED, 4);
      size.set(LARGE_MISCOUNTED, 5001);
      OVERSIZED.add(1);
    }

    private static Int2IntMap filled(int size) {
      Int2IntMap map = new Int2IntOpenHashMap();
      IntStream.range(0, size).forEach(key -> map.put(key, 7000 + key));
      return map;
    }
  }

  @BeforeAll
  static void open() {
    heap =
        Heap.open(
            LiveDump.of(Program.class).file(), HeapOptions.defaults().withCacheDirectory(cache));
  }

  @AfterAll
  static void close() {
    heap.close();
  }

  @Test
  void aMisfitIsADoubtWhereverInAListingItTurnsUp() {
    Result small = heap.query("entries(" + HELD + "SMALL_MISCOUNTED)");
    assertThat(small.toList()).isEmpty();
    assertThat(small.doubts().toString()).contains("does not fit");

    Result large = heap.query("count(elements(" + HELD + "LARGE_MISCOUNTED))");
    assertThat(large).extracting(row -> row.get(0)).containsExactly(5000L);
    assertThat(large.doubts().toString()).contains("does not fit");

    Result lookup = heap.query("select " + HELD + "LARGE_MISCOUNTED[7]");
    assertThat(lookup).extracting(row -> row.get(0)).containsOnlyNulls();
    assertThat(lookup.doubts().toString()).contains("does not fit");
  }

  @Test
  void theViewWithoutSecretsHasSizesButNoPrimitives() {
    assertThat(heap.query("select " + HELD + "PINS[0]"))
        .extracting(row -> row.get(0))
        .containsExactly(7000L);

    Session view = heap.withoutSecrets();
    assertThat(view.query("select " + HELD + "PINS.size"))
        .extracting(row -> row.get(0))
        .containsExactly(3L);
    Result entries = view.query("select key, value from entries(" + HELD + "PINS)");
    assertThat(entries.toList())
        .hasSize(3)
        .allMatch(row -> row.get(0) == null && row.get(1) == null);
    assertThat(entries.doubts()).isNotEmpty();
  }

  @Test
  void whatTheViewHidesIsADoubtInAList() {
    Result first = heap.withoutSecrets().query("select " + HELD + "OVERSIZED[0]");
    assertThat(first).extracting(row -> row.get(0)).containsOnlyNulls();
    assertThat(first.doubts()).isNotEmpty();
  }

  @Test
  void wasteCountsTheSpareSlots() {
    assertThat(
            heap.query(
                "select problem, class.simple_name, bytes from waste() where holder like '.*OVERSIZED'"))
        .extracting(row -> row.get(0) + " " + row.get(1) + " " + row.get(2))
        .containsExactly("SPARSE IntArrayList 3992");
  }
}
