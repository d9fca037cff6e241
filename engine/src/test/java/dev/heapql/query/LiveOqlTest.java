package dev.heapql.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.Heap;
import dev.heapql.testing.LiveDump;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.Collections;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds OQL's methods to what the same methods give in the JVM that was dumped. */
class LiveOqlTest {
  private static final String FIXTURE = Fixture.class.getName();

  private static Heap heap;

  static class Fixture {
    static Object[] values;
    static Object[] maps;
    static Object flat = Map.of("a", "b", "c", "d");
    static Object group = new ThreadGroup("uploads");
    static List<String> keys = List.of("a", "b", "q", "Aa", "BB", "z");

    public static void main(String[] arguments) throws IOException {
      values = values().toArray();
      maps = maps().toArray();
    }

    static List<Object> values() throws IOException {
      URI uri = URI.create("https://user@example.org:8080/a/../b?q=1#top");
      return List.of(
          uri,
          uri.normalize(),
          URI.create("mailto:a@example.org"),
          uri.toURL(),
          new File("notes.txt"),
          new AtomicInteger(-3),
          new AtomicLong(1L << 40),
          new AtomicBoolean(true),
          new AtomicReference<>(new AtomicReference<>("held")),
          new StringBuilder("tliub").reverse(),
          1.5f,
          'c');
    }

    @SuppressWarnings("JdkObsolete") // Dumps are full of Hashtables.
    static List<Map<Object, Object>> maps() {
      List<Map<Object, Object>> maps =
          List.of(
              new HashMap<>(),
              new LinkedHashMap<>(),
              new TreeMap<>(),
              new Hashtable<>(),
              new Properties(),
              new WeakHashMap<>(),
              new ConcurrentHashMap<>(),
              new ConcurrentSkipListMap<>(),
              Collections.synchronizedMap(new HashMap<>()));
      maps.forEach(map -> keys.forEach(key -> map.put(key, key + "!")));
      return maps;
    }
  }

  @BeforeAll
  static void open() {
    heap = Heap.open(LiveDump.of(Fixture.class).file());
  }

  @AfterAll
  static void close() {
    heap.close();
  }

  @Test
  void toStringGivesWhatJavaDoes() throws IOException {
    assertThat(rows("SELECT toString(v) FROM OBJECTS (%s.values[0:-1]) v", FIXTURE))
        .isEqualTo(Fixture.values().stream().map(Object::toString).toList());
    assertThat(rows("select toString(%s.group)", FIXTURE)).containsExactly("uploads");
  }

  @Test
  void aSliceOfAMapHasItsEntries() {
    List<Map<Object, Object>> maps = Fixture.maps();
    for (int i = 0; i < maps.size(); i++) {
      String query = "SELECT e.getKey() + '=' + e.getValue() FROM OBJECTS (%s.maps[%d][0:-1]) e";
      assertThat(rows(query, FIXTURE, i))
          .containsExactlyInAnyOrderElementsOf(
              maps.get(i).entrySet().stream().map(Object::toString).toList());
    }
  }

  @Test
  void aMapWithoutEntryObjectsHasASizeButNoSlice() {
    assertThat(rows("select %s.flat[0:-1].size()", FIXTURE)).containsExactly("2");
    assertThatThrownBy(() -> rows("select %s.flat[0].getKey()", FIXTURE))
        .hasMessageContaining("MapN has no objects for its entries");
  }

  @Test
  void aClassObjectHasTheStaticsOfItsSuperclasses() {
    assertThat(
            rows("SELECT DISTINCT c.MAX_PRIORITY FROM OBJECTS INSTANCEOF %s c", "java.lang.Thread"))
        .containsExactly(String.valueOf(Thread.MAX_PRIORITY));
  }

  @Test
  void addressesOfClassesGiveTheirInstances() {
    String addresses =
        String.join(
            ", ", rows("SELECT toHex(@objectAddress) FROM OBJECTS %s", "'java.net.UR[IL]'"));

    assertThat(rows("SELECT toString(u) FROM %s u", addresses))
        .contains("mailto:a@example.org")
        .isEqualTo(rows("SELECT toString(u) FROM %s u", "'java.net.UR[IL]'"));
    assertThat(rows("SELECT c.@name FROM OBJECTS INSTANCEOF %s c", addresses))
        .containsExactlyInAnyOrder("java.net.URI", "java.net.URL");
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static List<String> rows(String query, Object... parts) {
    return Transcript.rows(heap.query(query.formatted(parts)));
  }
}
