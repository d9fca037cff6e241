package dev.heapql;

import static dev.heapql.ContainerLayout.list;
import static dev.heapql.ContainerLayout.map;
import static dev.heapql.ContainerLayout.queue;
import static dev.heapql.ContainerLayout.set;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.heapql.testing.LiveDump;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2ObjectArrayMap;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Declares fastutil's collections and some home-made ones, and reads them from a real JVM. */
@SuppressWarnings("ArrayRecordComponent") // The records are only there to be dumped.
class ContainerLayoutTest {
  private static final String FASTUTIL = "it.unimi.dsi.fastutil.";
  private static final String HELD = "ContainerLayoutTest.Program.";

  private static final List<ContainerLayout> LAYOUTS =
      List.of(
          list(FASTUTIL + "ints.IntArrayList").inArray("ofAnOlderVersion", "size"),
          list(FASTUTIL + "ints.IntArrayList").inArray("a", "size"),
          set(FASTUTIL + "objects.ObjectOpenHashSet").inHashTable("key", "size"),
          map(FASTUTIL + "objects.Object2ObjectArrayMap").inArrays("key", "value", "size"),
          map(FASTUTIL + "ints.Int2ObjectOpenHashMap").inHashTable("key", "value", "size"),
          map(FASTUTIL + "ints.Int2IntOpenHashMap").inHashTable("key", "value", "size"),
          queue(Ring.class.getName()).inRing("slots", "start", "used"),
          list(Stack.class.getName()).inChain("top", "depth", Cell.class.getName(), "rest", "load"),
          map(Table.class.getName())
              .inBuckets("bins", "n", Pair.class.getName(), "rest", "id", "to"),
          list(Bag.class.getName()).wrapping("items"),
          map(Index.class.getName()).wrapping("backing"),
          set(Keys.class.getName()).asKeysOf("backing"));

  private static final Path DUMP = LiveDump.of(Program.class).file();

  @TempDir static Path cache;

  record Ring(Object[] slots, int start, int used) {}

  record Cell(Object load, Cell rest) {}

  record Stack(Cell top, int depth) {}

  record Pair(Object id, Object to, Pair rest) {}

  record Table(Pair[] bins, int n, Object listener) {}

  record Bag(Object items) {}

  record Keys(Object backing) {}

  record Index(Object backing) {}

  record Pile(Pair top, int depth) {}

  record Marker(int number) {}

  record Payload(int number) {}

  static final class Program {
    static final IntArrayList INTS = IntArrayList.of(3, 1, 4, 1, 5);
    static final ObjectOpenHashSet<String> WORDS = new ObjectOpenHashSet<>(List.of("a", "b", "c"));
    static final Map<String, String> SMALL = new Object2ObjectArrayMap<>(Map.of("k", "v"));
    static final Map<Integer, String> BY_NUMBER = new Int2ObjectOpenHashMap<>();
    static final Map<Integer, Integer> WITH_ZERO_KEY = new Int2IntOpenHashMap(Map.of(0, 1, 2, 3));
    static final Ring RING = new Ring(new Object[] {"third", "stale", "first", "second"}, 2, 3);
    static final Stack STACK = new Stack(new Cell("top", new Cell(new Payload(1), null)), 2);
    static final Table TABLE =
        new Table(
            new Pair[] {null, new Pair("x", "y", new Pair("deep", new Payload(2), null))},
            2,
            new Payload(3));
    static final Bag BAG = new Bag(new ArrayList<>(List.of("in a bag")));
    static final Keys KEYS = new Keys(new HashMap<>(Map.of("key", "ignored")));
    static final Pile PILE = new Pile(new Pair("no key", new Marker(1), null), 1);
    static final Table MARKED =
        new Table(new Pair[] {new Pair("k1", new Marker(2), null)}, 1, null);
    static final Index INDEX =
        new Index(new Table(new Pair[] {new Pair("k2", new Marker(3), null)}, 1, null));
    static final Table BY_MARKER =
        new Table(new Pair[] {new Pair(new Marker(4), "v", null)}, 1, null);
    static final Stack UNCOUNTED = new Stack(new Cell("top", null), 0);
    static final Table OVERCOUNTED = new Table(new Pair[] {new Pair("x", "y", null)}, 2, null);
    static final Index INDEX_OF_LIST = new Index(new ArrayList<>(List.of("p")));
    static final Keys KEYS_OF_LIST = new Keys(new ArrayList<>(List.of("p")));
    static final Bag BAG_OF_MAP = new Bag(new HashMap<>(Map.of("k", "v")));

    static {
      IntStream.range(0, 500).forEach(i -> BY_NUMBER.put(i * 7, "n" + i));
      BY_NUMBER.remove(21);
    }

    public static void main(String[] arguments) {}
  }

  @Test
  void eachShapeHasTheContentThatTheProgramSees() {
    try (Heap heap = open(LAYOUTS)) {
      assertThat(elements(heap, "INTS")).isEqualTo(texts(Program.INTS));
      assertThat(elements(heap, "WORDS")).containsExactlyInAnyOrderElementsOf(Program.WORDS);
      assertThat(elements(heap, "RING")).containsExactly("first", "second", "third");
      assertThat(elements(heap, "STACK")).hasSize(2).startsWith("top");
      assertThat(elements(heap, "BAG")).containsExactly("in a bag");
      assertThat(elements(heap, "KEYS")).containsExactly("key");
      assertThat(entries(heap, "SMALL")).containsExactly("k=v");
      assertThat(entries(heap, "TABLE")).hasSize(2).startsWith("x=y");
      assertThat(entries(heap, "BY_NUMBER"))
          .containsExactlyInAnyOrderElementsOf(
              Program.BY_NUMBER.keySet().stream()
                  .map(k -> k + "=" + Program.BY_NUMBER.get(k))
                  .toList());
      assertThat(column(heap, "select " + HELD + "BY_NUMBER[14]")).containsExactly("n2");
      assertThat(column(heap, "select " + HELD + "STACK.size")).containsExactly("2");
    }
  }

  @Test
  void pathsAndHoldersFoldTheInternalsThoughTheCacheKnewNoLayouts() {
    String holders = "select holder from ContainerLayoutTest.Payload order by number";
    try (Heap plain = open(List.of())) {
      plain.buildIndex(new Cancellation());
      assertThat(column(plain, holders)).startsWith("ContainerLayoutTest$Cell.load");
    }
    try (Heap heap = open(LAYOUTS)) {
      heap.buildIndex(new Cancellation());

      assertThat(column(heap, holders))
          .containsExactly(
              "ContainerLayoutTest$Program.STACK",
              "ContainerLayoutTest$Program.TABLE",
              "ContainerLayoutTest$Table.listener");
      assertThat(traces(heap)).contains("STACK[1]", "TABLE[\"deep\"]").doesNotContain("rest");
    }
  }

  @Test
  void theViewWithoutSecretsHasSizesButNoContent() {
    try (Heap heap = open(LAYOUTS)) {
      Heap view = heap.withoutSecrets();

      assertThat(elements(view, "INTS")).hasSize(5).containsOnly("null");
      assertThat(entries(view, "BY_NUMBER")).hasSize(499).allMatch(e -> e.startsWith("null="));
      assertThat(traces(view)).contains("TABLE[…]").doesNotContain("deep");
    }
  }

  @Test
  void aLayoutThatDoesNotFitRaisesADoubt() {
    ContainerLayout misspelt = queue(Ring.class.getName()).inRing("slot", "start", "used");
    ContainerLayout wrongNode =
        list(Stack.class.getName()).inChain("top", "depth", Cell.class.getName(), "rest", "lod");
    try (Heap wrong = open(List.of(misspelt, wrongNode));
        Heap right = open(LAYOUTS)) {
      assertUndecided(wrong, "elements(" + HELD + "RING)");
      assertUndecided(wrong, "elements(" + HELD + "STACK)");
      assertUndecided(right, "entries(" + HELD + "WITH_ZERO_KEY)");
    }
  }

  @Test
  void theDoubtNamesTheFieldsThatAreMissing() {
    ContainerLayout misspelt =
        list(Stack.class.getName()).inChain("tip", "depth", Cell.class.getName(), "rest", "lod");
    try (Heap heap = open(List.of(misspelt))) {
      assertThat(failureOf(() -> heap.query("assert " + HELD + "STACK.size = null")).hint())
          .contains(
              "the layout declared for " + Stack.class.getName(), "Stack.tip or ", "Cell.lod");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UNCOUNTED",
        "OVERCOUNTED",
        "WITH_ZERO_KEY",
        "INDEX_OF_LIST",
        "KEYS_OF_LIST",
        "BAG_OF_MAP"
      })
  void anObjectThatContradictsItsLayoutHasNoSizeAndNoContent(String field) {
    try (Heap heap = open(LAYOUTS)) {
      Result size = heap.query("select " + HELD + field + ".size");
      assertThat(size.toList().get(0).get(0)).isNull();
      assertThat(size.doubts()).singleElement().asString().contains("the layout declared for");

      HeapObject object = held(heap, field);
      assertThat(object.hasElements() || object.hasEntries()).isFalse();
      assertThat(heap.propertyDoubts()).isEmpty();
      assertThat(object.elements()).isEmpty();
      assertThat(object.entries()).isEmpty();
      assertThat(heap.propertyDoubts()).isEqualTo(size.doubts());
    }
  }

  @Test
  void theDoubtsOfObjectsNameEveryClassThatWasRead() {
    try (Heap heap = open(LAYOUTS)) {
      held(heap, "UNCOUNTED").get("size");
      held(heap, "OVERCOUNTED").get("size");

      assertThat(heap.propertyDoubts()).singleElement().asString().contains("$Stack", "$Table");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void layoutsMayShareAClassOfNodes(boolean listFirst) {
    List<ContainerLayout> layouts = new ArrayList<>(LAYOUTS);
    layouts.add(
        listFirst ? 0 : layouts.size(),
        list(Pile.class.getName()).inChain("top", "depth", Pair.class.getName(), "rest", "to"));
    try (Heap heap = open(layouts)) {
      assertThat(
              String.join(
                  "\n", column(heap, "select steps from (paths to ContainerLayoutTest.Marker)")))
          .contains("PILE[0]", "MARKED[\"k1\"]", "INDEX[\"k2\"]", "BY_MARKER.keySet()[…]");
    }
  }

  @Test
  void aClassThatHasALayoutIsRefused() {
    Extension bag = registrar -> registrar.container(list("app.Bag").wrapping("items"));
    Extension jdk = registrar -> registrar.container(list("java.util.ArrayList").wrapping("x"));

    for (List<Extension> clashing : List.of(List.of(bag, bag), List.of(jdk))) {
      assertThat(failureOf(() -> HeapOptions.defaults().withExtensions(clashing)).code())
          .isEqualTo(ErrorCode.DUPLICATE_NAME);
    }
  }

  private static Heap open(List<ContainerLayout> layouts) {
    Extension extension = registrar -> layouts.forEach(registrar::container);
    return Heap.open(
        DUMP, HeapOptions.defaults().withCacheDirectory(cache).withExtensions(List.of(extension)));
  }

  private static HeapObject held(Heap heap, String field) {
    return (HeapObject) heap.query("select " + HELD + field).toList().get(0).get(0);
  }

  private static void assertUndecided(Heap heap, String rows) {
    assertThat(failureOf(() -> heap.query("assert empty(" + rows + ")")).code())
        .isEqualTo(ErrorCode.UNDECIDED);
  }

  private static HeapQlException failureOf(Runnable call) {
    return catchThrowableOfType(HeapQlException.class, call::run);
  }

  private static String traces(Heap heap) {
    return String.join(
        "\n", column(heap, "select steps from (paths to ContainerLayoutTest.Payload)"));
  }

  private static List<String> elements(Heap heap, String field) {
    return column(heap, "select e from elements(" + HELD + field + ") e");
  }

  private static List<String> entries(Heap heap, String field) {
    return heap.query("select key, value from entries(" + HELD + field + ")").stream()
        .map(row -> row.get(0) + "=" + row.get(1))
        .toList();
  }

  private static List<String> column(Heap heap, String query) {
    return texts(heap.query(query).stream().map(row -> row.get(0)).toList());
  }

  private static List<String> texts(List<?> values) {
    return values.stream().map(String::valueOf).toList();
  }
}
