package dev.heapql.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.Result;
import dev.heapql.Session;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.work.Parallel;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Judges plans by what {@code explain} says and by how many rows they touch, never by time. */
class PlannerTest {
  private static final Tables TABLES = new Tables();
  private static final long ITEMS = TABLES.items.things().size();
  private static final Pattern ROWS = Pattern.compile("\\[([\\d,]+) rows?,");

  @TempDir static Path folder;
  private static Path dump;
  private static Heap heap;

  @BeforeAll
  static void open() {
    dump = TABLES.writeTo(folder.resolve("tables.hprof"));
    heap = Heap.open(dump, HeapOptions.defaults().withThreads(2));
  }

  @AfterAll
  static void close() {
    heap.close();
  }

  @Test
  void aFilterComesBeforeTheJoin() {
    assertThat(
            plan("explain select i.id from Owner o, Item i where i.number = o.number and o.id = 3"))
        .containsExactly(
            "select i.id",
            "  hash join on i.number = o.number",
            "    instances of t.Item",
            "    filter where o.id = 3",
            "      instances of t.Owner");
  }

  @Test
  void aSortWithALimitKeepsOnlyTheTop() {
    assertThat(rowsOf("top 5", "Item order by number desc limit 5")).isEqualTo(5);
  }

  @Test
  void aLimitStopsTheScan() {
    assertThat(
            rowsOf(
                "elements", "select i.id from Owner o, elements(coalesce(Item.ALL, o)) i limit 3"))
        .isEqualTo(3);
    assertThat(rowsOf("objects", "objects() limit 3")).isLessThanOrEqualTo(Parallel.BLOCK);
  }

  @Test
  void existsStopsAtTheFirstMatch() {
    String query = "Owner o where exists (Item i where i.owner = o)";

    assertThat(rowsOf("hash lookup", query)).isEqualTo(TABLES.owners.things().size());
    assertThat(rowsOf("instances of t.Item", query)).isEqualTo(ITEMS);
  }

  @Test
  void aSubqueryWithoutOuterRowsRunsOnce() {
    String query =
        "Item where number > (select avg(number) from Owner) and box in (select box from Tag)";

    assertThat(plan("explain " + query))
        .filteredOn(line -> line.contains("subquery, run once"))
        .hasSize(2);
    assertThat(rowsOf("instances of t.Owner", query)).isEqualTo(TABLES.owners.things().size());
    assertThat(rowsOf("instances of t.Tag", query)).isEqualTo(TABLES.tags.things().size());
  }

  /** Each overflows for the item with the id 808, which the limit stops just short of. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "select distinct %s from Item i",
        "select i.id from Item i left join Tag t on t.id = %s",
        "select i.id from Item i left join Tag t on t.id > %s",
        "select i.id from Item i join Tag t on t.id in (%s * 0, -1)",
        "select i.id from Item i left join objects() o on o.address = %s",
        "select i.id from Item i, split(to_text(%s), 'x') e"
      })
  void aQueryWithALimitFailsOnlyForARowThatItNeeded(String template) {
    String query = template.formatted("(9223372036854775000 + i.id)");
    assertThat(plan(query + " limit 808")).hasSize(808).doesNotHaveDuplicates();
    assertThat(Transcript.of(heap, query + " limit 809")).contains("does not fit in 64 bits");
  }

  /** Each key overflows from the id 808 on, and would find the first tag or item before that. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "Item i where exists (Tag t where i.id < 808 and t.id = %s)",
        "Item i where exists (Tag t where i.id >= 0 and i.id < 808 and %s = t.id and t.id = 0)",
        "Item i where exists (Tag t where i.id < 808 and t.id in (%s, -1))",
        "Item i where exists (Tag t where i.id < 808 and (t.id = %s or t.id = i.id))",
        "Item i where exists (Tag t where i.id < 808 and %s = 0)",
        "Item i where exists (Tag t, Owner o where i.id < 808 and o.id = %s)",
        "Item i where exists (objects() o where i.id < 808 and o.address = i.address + %s)",
        "Item i where exists (references() where i.id < 808 and target = object(i.address + %s))",
        "Item i where exists (split('0', ',') e where i.id < 808 and e = to_text(%s))",
        "select i from Item i left join Tag t on i.id < 808 and t.id = %s where t is not null",
        "select i from Item i left join objects() o on i.id < 808 and o.address = i.address + %s"
            + " where o is not null",
        "select i from Item i left join split(to_text(i.id * 0), ',') e on i.id < 808"
            + " and e = to_text(%s) where e is not null"
      })
  void aKeyIsNotEvaluatedAheadOfItsGuard(String template) {
    String query = template.formatted("(9223372036854775000 + i.id) * 0");
    assertThat(heap.query(query).toList()).hasSize(808);
  }

  /** Many owners have equal texts and boxes, each an object of its own. */
  @ParameterizedTest
  @ValueSource(strings = {"owner.text", "owner.box", "owner.text, colour"})
  void aListHasTheOrderOfItsRows(String keys) {
    assertThat(heap.query("select list(id) from Item group by " + keys).toList())
        .hasSizeGreaterThan(3)
        .allSatisfy(row -> assertThat((List<?>) row.get(0)).isSorted());
  }

  /** Anything that doubled for each level would never end. */
  @Test
  @Timeout(60)
  void nestedSubqueriesAreCompiledOnce() {
    String count = "0";
    for (int level = 0; level < 22; level++) {
      count =
          "(select count(*) from Tag a where exists (Tag b where b.id = a.id + 0 * %s))"
              .formatted(count);
    }
    assertThat(plan("select " + count)).containsExactly("5");
  }

  /** {@code seen} counts its calls. Nested loops would make hundreds for each item. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "Item a, Item b where a.id = seen(b.id)",
        "Item a left join Item b on seen(b.id) = a.id + 1",
        "Item a, Item b where a.colour = b.colour and a.id = seen(b.id)",
        "Item a, Item b where a.id = seen(b.id) or b.id + 1 = a.id",
        "Item a, Item b where seen(b.id) in (a.id, a.number)",
        "Item a, Item b, Item c where c.id = seen(a.id) and c.id = seen(b.id)",
        "Item a, Item b, Item c, Item d where seen(a.id + b.id) >= 0 and d.id = a.id and d.id = b.id and c.id = b.id",
        "Item a, Item b, (select a.id n) c where seen(a.id + b.id) >= 0 and b.id = c.n",
        "Item a where exists (Item b where seen(b.id) = a.number)",
        "Item a where exists (from Item b, Item c where seen(b.id) = c.id and c.id = a.id)",
        "Item a where a.id not in (select seen(number) from Item)",
        "Item a where a.id in (select seen(b.id) from Item b where b.colour = a.colour)",
        "Item a where a.number > (select avg(seen(b.number)) from Item b where b.colour = a.colour)",
        "Item a where count(Item b where b.owner = a.owner and seen(b.number) > 0) > 5",
        "Item a, (select max(seen(b.id)) from Item b where b.text = a.text) m",
        "Item a where a = (Item b where b.owner = a.owner order by seen(b.id) desc limit 1)",
        "Tag t, elements(coalesce(Item.ALL, t)) a, elements(coalesce(Item.ALL, t)) b where t.id = 0 and a.id = seen(b.id)",
        "Item a where sum(select seen(b.id) from elements(coalesce(Item.ALL, a)) b) > 0"
      })
  void noNaturalQueryIsQuadratic(String query) {
    Session session = heap.newSession();
    AtomicLong calls = new AtomicLong();
    session.define(
        "seen",
        arguments -> {
          assertThat(calls.incrementAndGet()).as("rows touched").isLessThanOrEqualTo(4 * ITEMS);
          return arguments.get(0);
        });

    assertThat(session.query("select count(*) n from (" + query + ")").toList().get(0).getLong("n"))
        .isPositive();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "select 1 + 1; objects",
        "select Tag.ALL[0].text; references",
        "explain Item order by retained; references",
        "select count(*) from Item where text = 'a'; referrers, paths, dominators, dominator tree",
        "Item limit 1; referrers, paths, dominators, dominator tree",
        "select class, count, shallow from histogram(); referrers, paths, dominators, dominator tree",
        "select steps from paths to Tag; referrers, dominators, dominator tree",
        "referrers(Tag); paths, dominators, dominator tree",
        "select name from threads(); dominators, dominator tree",
        "select max(retained) from Tag; paths, dominator tree"
      })
  void noStageIsBuiltThatIsNotNeeded(String query, String needless, @TempDir Path cache) {
    assertThat(stagesFor(query, cache)).doesNotContain(needless.split(", "));
  }

  @Test
  void stagesHaveTheNamesThatAreLookedFor(@TempDir Path cache) {
    assertThat(
            stagesFor(
                "select holder, count(referrers(this)), count(dominated(this)) from Tag", cache))
        .contains("objects", "references", "referrers", "paths", "dominators", "dominator tree");
  }

  @Test
  void allPathsSaysWhenItsSearchStoppedShort() {
    DumpBuilder crowd = DumpBuilder.hotSpot();
    DumpClass target = crowd.defineClass("t.Target");
    DumpClass box = crowd.defineClass("t.Box", "value");
    DumpInstance hub =
        box.newInstance(
            crowd.objectArray(Stream.generate(target::newInstance).limit(600).toArray()));
    box.setStatic(
        "ALL",
        crowd.objectArray(Stream.generate(() -> box.newInstance(hub)).limit(20_000).toArray()));
    try (Heap crowded = Heap.open(crowd.writeTo(folder.resolve("crowd.hprof")))) {
      Result cutShort = crowded.query("select length from all paths to Target limit 1");
      assertThat(Transcript.rows(cutShort)).hasSize(1);
      assertThat(cutShort.doubts()).singleElement().asString().contains("stopped at its limit");
      assertThat(Transcript.of(crowded, "select count(*) from all paths to (Target limit 1)"))
          .isEqualTo("count(*)\n20000");
    }
  }

  private static Set<String> stagesFor(String query, Path cache) {
    Set<String> stages = ConcurrentHashMap.newKeySet();
    HeapOptions options =
        HeapOptions.defaults()
            .withCacheDirectory(cache)
            .withProgress((stage, fraction) -> stages.add(stage));
    try (Heap fresh = Heap.open(dump, options)) {
      Transcript.rows(fresh.query(query));
    }
    return stages;
  }

  private static List<String> plan(String explain) {
    return Transcript.rows(heap.query(explain));
  }

  private static long rowsOf(String operator, String query) {
    List<String> plan = plan("explain analyze " + query);
    return plan.stream()
        .filter(line -> line.strip().startsWith(operator))
        .flatMap(line -> ROWS.matcher(line).results())
        .map(rows -> Long.parseLong(rows.group(1).replace(",", "")))
        .findFirst()
        .orElseThrow(() -> new AssertionError("no '" + operator + "' in " + plan));
  }
}
