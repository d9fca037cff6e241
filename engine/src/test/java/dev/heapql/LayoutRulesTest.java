package dev.heapql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.heapql.testing.LiveDump;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Says the layouts of home-made collections in a rule file, and reads them from a real JVM. */
@SuppressWarnings("ArrayRecordComponent") // The records are only there to be dumped.
class LayoutRulesTest {
  private static final String HELD = "LayoutRulesTest.Program.";
  private static final Path DUMP = LiveDump.of(Program.class).file();
  private static final int LONG_LIST = 100_000;

  private static final String RULES =
      """
      define layout on LayoutRulesTest$Wheel = queue(ring(slots, head, used));
      define layout on LayoutRulesTest$Directory =
        map(sized(count, each(tree(root, smaller, larger))));
      define layout on LayoutRulesTest$Branch = part(entry(name, item));
      define layout on LayoutRulesTest$Link = list(cons(items(first), rest));
      define layout on LayoutRulesTest$Rope = list(concat(items(piece), case when more != null then more end));
      define layout on LayoutRulesTest$Shelves = map(grouped(byName));
      define layout on LayoutRulesTest$Pending =
        list(case when loaded then items else doubt("it is not loaded", "Load it.") end);
      """;

  @TempDir static Path cache;
  @TempDir Path folder;

  record Wheel(Object[] slots, int head, int used, @Nullable Object listener) {}

  record Directory(Branch root, int count) {}

  record Shelves(Map<String, List<String>> byName) {}

  record Pending(boolean loaded, List<String> items) {}

  record Parcel(int number) {}

  static final class Branch {
    final String name;
    final Object item;
    @Nullable Branch smaller;
    @Nullable Branch larger;

    Branch(String name, Object item) {
      this.name = name;
      this.item = item;
    }
  }

  static final class Link {
    final Object first;
    @Nullable Link rest;

    Link(Object first, @Nullable Link rest) {
      this.first = first;
      this.rest = rest;
    }
  }

  static final class Rope {
    final String piece = "piece";
    @Nullable Object more;
  }

  static final class Program {
    static final Wheel WHEEL = new Wheel(new Object[] {"c", null, "a", "b"}, 2, 3, new Parcel(0));
    static final Directory DIRECTORY = new Directory(tree(), 3);
    static final Directory MISCOUNTED = new Directory(new Branch("only", 1), 2);
    static final Directory CYCLIC_TREE = new Directory(new Branch("loop", 1), 1);
    static final Link CYCLIC_LIST = new Link("a", new Link("b", null));
    static final Rope CYCLIC_ROPE = new Rope();
    static final Shelves SHELVES =
        new Shelves(new TreeMap<>(Map.of("a", List.of("x", "y"), "b", List.of("z"))));
    static final Pending PENDING = new Pending(false, new ArrayList<>());
    static final Link LIST = list();

    public static void main(String[] arguments) {
      CYCLIC_TREE.root.larger = CYCLIC_TREE.root;
      CYCLIC_LIST.rest = new Link("c", CYCLIC_LIST);
      CYCLIC_ROPE.more = CYCLIC_ROPE;
    }

    private static Branch tree() {
      Branch root = new Branch("m", "middle");
      root.smaller = new Branch("a", "first");
      root.larger = new Branch("z", new Parcel(1));
      return root;
    }

    private static Link list() {
      Link list = new Link(new Parcel(2), null);
      for (int i = 1; i < LONG_LIST; i++) {
        list = new Link("element", list);
      }
      return list;
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          select text from elements(~WHEEL)                       | a, b, c
          select ~WHEEL[2].text                                   | c
          select ~WHEEL.capacity                                  | 4
          select key.text from entries(~DIRECTORY)                | a, m, z
          select ~DIRECTORY["m"].text                             | middle
          select ~LIST.size                                       | 100000
          select ~LIST[99999].number                              | 2
          select key + value from entries(~SHELVES)               | ax, ay, bz
          select ~SHELVES.size                                    | 3
          select ~SHELVES["a"].size                               | 2
          select ~WHEEL instanceof Collection                     | true
          """)
  void aRuleHoldsInQueries(String query, String rows) throws IOException {
    try (Heap heap = open(RULES)) {
      Result result = heap.query(query.replace("~", HELD));
      assertThat(column(result)).containsExactly(rows.split(", "));
      assertThat(result.doubts()).isEmpty();
    }
  }

  @Test
  void aRuleHoldsInTracesAndHoldersThoughTheCacheWasBuiltWithoutIt() throws IOException {
    String holders = "select holder from LayoutRulesTest$Parcel order by number";
    try (Heap heap = Heap.open(DUMP, HeapOptions.defaults().withCacheDirectory(cache))) {
      heap.query("waste()").toList();
      assertThat(column(heap.query(holders))).contains("LayoutRulesTest$Branch.item");
    }
    try (Heap heap = open(RULES)) {
      heap.query("waste()").toList();
      assertThat(column(heap.query(holders)))
          .containsExactly(
              "LayoutRulesTest$Wheel.listener",
              "LayoutRulesTest$Program.DIRECTORY",
              "LayoutRulesTest$Program.LIST");
      assertThat(
              String.join(
                  "\n", column(heap.query("select steps from (paths to LayoutRulesTest$Parcel)"))))
          .contains("DIRECTORY[\"z\"]", "LIST[99999]")
          .doesNotContain("larger", "rest");
    }
  }

  /** Counting each cell's list from its start would take five billion steps. */
  @Test
  void everyCellOfALongListHasASize() throws IOException {
    try (Heap heap = open(RULES)) {
      assertThat(column(heap.query("select sum(size) from LayoutRulesTest$Link")))
          .containsExactly(String.valueOf(LONG_LIST * (LONG_LIST + 1L) / 2));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"MISCOUNTED", "CYCLIC_TREE", "CYCLIC_LIST", "CYCLIC_ROPE"})
  void aStateThatARuleDoesNotFitIsADoubt(String field) throws IOException {
    try (Heap heap = open(RULES)) {
      assertUnreadable(heap, field, "does not fit an object's state");
    }
  }

  @Test
  void aRuleMaySayWhyACollectionCannotBeRead() throws IOException {
    try (Heap heap = open(RULES)) {
      assertUnreadable(heap, "PENDING", "Pending cannot be read, as it is not loaded");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          map(each(tree(top, smaller, larger), entry(name, item)))   | no field LayoutRulesTest$Directory.top
          map(each(tree(root, smaller, larger), entry(name, itme)))  | no field LayoutRulesTest$Branch.itme
          map(each(tree(root, smaller, right), entry(name, item)))   | no field LayoutRulesTest$Branch.right
          map(each(tree(root, smaller, larger)))                     | does not fit
          map(root)                                                  | does not fit
          list(array(root))                                          | does not fit
          list(array(count))                                         | does not fit
          list(repeat(root, count / 0))                              | does not fit
          list(repeat(root, -1))                                     | does not fit
          """)
  void aRuleThatDoesNotFitItsClassIsADoubt(String layout, String doubt) throws IOException {
    try (Heap heap = open("define layout on LayoutRulesTest$Directory = " + layout)) {
      assertUnreadable(heap, "DIRECTORY", doubt);
    }
  }

  @Test
  void theLastRuleThatFitsIsUsed() throws IOException {
    String rules =
        """
        define layout on LayoutRulesTest.Wheel = queue(array(slots));
        define layout on ".*[$]Wheel" = queue(ring(slots, head, 2));
        define layout on dev.heapql.LayoutRulesTest$Wheel = queue(array(ofANewerVersion));
        """;
    try (Heap heap = open(rules)) {
      assertThat(column(heap.query("select text from elements(" + HELD + "WHEEL)")))
          .containsExactly("a", "b");
    }
  }

  @Test
  void aRuleOnAMisspeltClassIsADoubt() throws IOException {
    try (Heap heap =
        open("define layout on dev.heapql.LayoutRulesTest$Whel = list(array(slots))")) {
      Result result = heap.query("count(instances(List))");
      result.toList();
      assertThat(result.doubts().toString()).contains("is not used", "LayoutRulesTest$Wheel");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ring(slots, head, used)                    | a layout starts with what its class is
          list(rign(slots, head, used))              | there is no recipe rign()
          list(ring(slots, head))                    | ring() does not take 2 arguments
          list(array(slots), used)                   | list() does not take 2 arguments
          list(array("slots"))                       | a layout has no use for text
          list(pairs(slots))                         | pairs() gives entries, where elements are needed
          map(array(slots))                          | array() gives elements, where entries are needed
          list(array(slots, count(slots)))           | count() gives no value in a layout
          list(select * from Order)                  | a layout cannot compute this
          list(items(@size))                         | @size means nothing here
          list(reversed(cons(items(first), rest)))   | cons() must be all of a layout
          list(doubt(slots, used))                   | this must be text in quotes
          """)
  void aRuleThatCouldFitNothingIsRefusedWithItsFile(String layout, String problem) {
    HeapQlException failure =
        catchThrowableOfType(
            HeapQlException.class, () -> open("define layout on Absent = " + layout));
    assertThat(failure).hasMessageContaining(problem);
    assertThat(failure.code()).isEqualTo(ErrorCode.INVALID_DEFINITION);
  }

  @Test
  void aSessionCannotDefineALayoutButStillAPropertyOfThatName() throws IOException {
    try (Heap heap = open(RULES)) {
      HeapQlException failure =
          catchThrowableOfType(
              HeapQlException.class,
              () -> heap.query("define layout on LayoutRulesTest$Parcel = list(items(number))"));
      assertThat(failure).hasMessageContaining("before the dump is opened");

      heap.query("define layout on LayoutRulesTest$Parcel = number + 1");
      assertThat(column(heap.query("select max(layout) from LayoutRulesTest$Parcel")))
          .containsExactly("3");
    }
  }

  private static void assertUnreadable(Heap heap, String field, String doubt) {
    Result size = heap.query("select " + HELD + field + ".size");
    assertThat(column(size)).containsExactly("null");
    assertThat(size.doubts().toString()).contains(doubt);

    Result elements = heap.query("elements(" + HELD + field + ")");
    assertThat(column(elements)).isEmpty();
    assertThat(elements.doubts().toString()).contains(doubt);
  }

  private Heap open(String rules) throws IOException {
    Path file = Files.writeString(folder.resolve("layouts.heapql"), rules);
    return Heap.open(DUMP, HeapOptions.defaults().withCacheDirectory(cache).withRules(file));
  }

  private static List<String> column(Result result) {
    return result.stream().map(row -> String.valueOf(row.get(0))).toList();
  }
}
