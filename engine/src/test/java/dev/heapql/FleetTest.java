package dev.heapql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FleetTest {
  private static final int DUMPS = 200;
  private static final String RULE = "define destroyed on Screen = closed; ";
  private static final String RANKING =
      RULE
          + "select signature, count(distinct dump) n from each(leaks()) group by 1 order by n desc";

  /** Each is planted in every so-manyth dump. */
  private static final Map<String, Integer> CAUSES =
      Map.of("listener", 2, "cache", 5, "lastScreen", 21);

  private static final Set<Integer> DAMAGED = Set.of(0, 70, 199);

  @TempDir static Path many;
  @TempDir Path folder;

  @BeforeAll
  static void writeTheFleet() throws IOException {
    for (int i = 0; i < DUMPS; i++) {
      Path file =
          Files.createDirectories(many.resolve("release " + i / 100))
              .resolve("%03d.hprof".formatted(i));
      phone(i).writeTo(file);
    }
    Files.writeString(many.resolve("release 0/000.hprof"), "no dump");
    Files.write(many.resolve("release 0/070.hprof"), new byte[0]);
    phone(199)
        .toFile()
        .cutAt(phone(199).toFile().bytes().length - 20)
        .writeTo(many.resolve("release 1/199.hprof"));
    Files.writeString(many.resolve("notes.txt"), "no dump either, and not named like one");
  }

  private static DumpBuilder phone(int number) {
    DumpBuilder dump = DumpBuilder.art();
    DumpClass screen =
        dump.defineClass("app.Screen", "boolean closed", "int number", "title", "state", "pixels");
    DumpInstance shown = dump.defineEnum("app.Screen$State", "SHOWN", "HIDDEN").get("SHOWN");
    DumpClass app =
        dump.defineClass("app.App")
            .setStatic(
                "current",
                screen.newInstance(
                    false,
                    number,
                    dump.string("s3cret"),
                    shown,
                    dump.primitiveArray(new int[100])));
    CAUSES.forEach(
        (field, every) ->
            app.setStatic(
                field,
                number % every == 0 ? screen.newInstance(true, number, null, shown, null) : null));
    if (number == 150) {
      app.setStatic("rare", dump.defineClass("app.Rare").newInstance());
    }
    return dump;
  }

  @Test
  void ranksThePlantedCausesAndDoubtsEachDamagedDump() {
    try (Heap all = open(many)) {
      Result ranking = all.query(RANKING);

      assertThat(ranking.toList())
          .map(
              row ->
                  row.getString("signature").replaceAll(".*App\\.(\\w+).*", "$1")
                      + " "
                      + row.getLong("n"))
          .containsExactly(planted("listener"), planted("cache"), planted("lastScreen"));
      assertThat(ranking.notes()).anyMatch(note -> note.matches("passed over 1 file .*notes.txt"));
      assertThat(ranking.doubts())
          .filteredOn(
              doubt ->
                  doubt.code() == NoteCode.UNREADABLE_DUMP || doubt.code() == NoteCode.PARTIAL_DUMP)
          .map(doubt -> doubt.cause().replaceAll("(?s).*?(\\d{3})\\.hprof.*", "$1"))
          .containsExactly("000", "070", "199");
    }
  }

  private static String planted(String cause) {
    return cause
        + " "
        + IntStream.range(0, DUMPS)
            .filter(i -> i % CAUSES.get(cause) == 0 && !DAMAGED.contains(i))
            .count();
  }

  @Test
  void givesEachDumpsOwnRowsInOrderOnAnyNumberOfThreads() {
    List<Path> files = IntStream.range(1, 30).mapToObj(FleetTest::file).toList();
    List<String> separately = new ArrayList<>();
    for (Path file : files) {
      try (Heap one = Heap.open(file, options().withTemporaryIndex(true))) {
        one.query("histogram()")
            .forEach(row -> separately.add(file + " " + DumpBuilder.TIMESTAMP + " " + line(row)));
      }
    }
    for (int threads : List.of(1, 7)) {
      try (Heap all = Fleet.of(files, options().withThreads(threads)).openAll()) {
        assertThat(all.query("each(histogram())"))
            .map(FleetTest::line)
            .containsExactlyElementsOf(separately);
      }
    }
  }

  @Test
  void aFieldOrPropertyThatTheStatementNamesIsAColumn() {
    try (Heap all = open(file(2), file(3))) {
      assertThat(
              all.query(
                  "select sum(number) number, count(title) t, min(holder) h from each(Screen) where retained > 0"))
          .map(FleetTest::line)
          .containsExactly("7 2 App.current");
    }
  }

  @Test
  void aNameThatSomeDumpsLackIsADoubtAndOneThatAllLackAnError() {
    try (Heap all = open(file(148), file(149), file(150), file(151))) {
      Result rare = all.query("each(Rare)");

      assertThat(rare).map(row -> row.getString("dump")).containsExactly(file(150).toString());
      assertThat(rare.doubts())
          .singleElement()
          .asString()
          .contains("148.hprof (likewise ", "151.hprof): left out");
      assertThatThrownBy(() -> all.query("each(Scren)")).hasMessageContaining("Scren");
      assertThatThrownBy(() -> all.query("select titel from each(Screen)"))
          .hasMessageContaining("titel");
      assertThatThrownBy(() -> all.query("histogram()")).hasMessageContaining("there are several");
    }
  }

  @Test
  void noAssertionPassesOnAMisspeltNameOrADumpThatWasNotRead() {
    try (Heap all = open(file(1), file(2));
        Heap withDamage = open(file(1), file(0));
        Heap mixed = open(file(1), file(150))) {
      assertThat(
              all.query("assert empty(each(histogram()) where class = 'app.Screen' and count > 9)")
                  .kind())
          .isEqualTo(Result.Kind.ASSERTION_PASSED);
      assertUndecided(withDamage, "assert empty(each(Screen where number < 0))");
      assertUndecided(all, "assert empty(each(histogram()) where class = 'Screen')");
      assertUndecided(mixed, "assert empty(each(histogram()) where class = 'Rare')");
      assertUndecided(all, "assert empty(each(Screen) where holder = 'App.curent')");
      assertUndecided(all, "assert empty(each(Screen) where dump = 'monday')");
      assertUndecided(
          all, "define destroyed on Scren = closed; assert empty(each(Screen where number < 0))");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "each(Screen) where length(pixels) > 50",
        "each(Screen) where pixels = 'int[]'",
        "each(Screen) where pixels like '1.*'",
        "each(Screen) where contains(pixels, 7)",
        "each(Screen) where empty(pixels)",
        "each(Screen) s, elements(s.pixels) e",
        "each(histogram()) where class = 'State'",
        "each(findings()) where kind = STEADY_GROWTH"
      })
  void whatCannotBeToldOutsideTheDumpsIsNoEmptyResult(String query) {
    try (Heap all = open(file(1), file(3))) {
      assertThatThrownBy(() -> all.query("assert empty(" + query + ")"))
          .isInstanceOf(HeapQlException.class);
    }
  }

  @Test
  void enumsTimesAndNamedQueriesWorkAsOnOneDump() {
    try (Heap all = open(file(1), file(3))) {
      assertThat(
              all.query(
                  "each(Screen) where state = SHOWN and state = 'shown' and taken > '2024-05-06' and taken < '2024-05-07T00:00:00Z'"))
          .hasSize(2);
      assertThatThrownBy(() -> all.query("each(Screen) where state = 'SHOWM'"))
          .hasMessageContaining("no constant 'SHOWM'");
      assertThat(all.query("with shown as (Screen where not closed) each(shown)")).hasSize(2);
      assertThat(all.query("select distinct to_text(pixels) from each(Screen)"))
          .map(FleetTest::line)
          .singleElement()
          .asString()
          .startsWith("int[]@0x");
      assertThat(all.query("select count(distinct pixels) from each(Screen)"))
          .map(FleetTest::line)
          .containsExactly("2");
    }
  }

  private static void assertUndecided(Heap heap, String assertion) {
    assertThatThrownBy(() -> heap.newSession().query(assertion), assertion)
        .isInstanceOfSatisfying(
            HeapQlException.class,
            e -> assertThat(e.code()).as(e.render()).isEqualTo(ErrorCode.UNDECIDED));
  }

  @Test
  void theViewWithoutSecretsCoversEveryDumpAndHasTheSameLeaks() {
    try (Heap all = open(file(2), file(4))) {
      all.query("define destroyed on Screen = closed and number > 2");
      Heap view = all.withoutSecrets();

      assertThat(all.query("each(strings() where text = 's3cret')")).hasSize(2);
      assertThat(view.query("each(strings() where text = 's3cret')")).isEmpty();
      assertThat(view.query("each(leaks())")).hasSize(1);
      assertThat(view.query("define destroyed on Screen = title = 's3cret'; each(leaks())"))
          .isEmpty();
    }
  }

  @Test
  void eachDumpHasTheNearestMapping() throws IOException {
    for (String name : List.of("1.0/a", "1.0/b", "1.0/eu/c", "2.0/d")) {
      DumpBuilder dump = DumpBuilder.art();
      dump.defineClass("a.a").setStatic("b", dump.defineClass("a.b").newInstance());
      Files.createDirectories(folder.resolve(name).getParent());
      dump.toFile().gzipped(1).writeTo(folder.resolve(name + ".HPROF.gz"));
    }
    Path fallback = mapping("other.txt", "Given");
    mapping("1.0/mapping.txt", "Release");
    mapping("1.0/b.map", "Own");

    Fleet fleet = Fleet.of(List.of(folder), options().withMapping(fallback));
    try (Heap all = fleet.openAll();
        Heap one = fleet.open(folder.resolve("1.0/b.HPROF.gz").toString())) {
      assertThat(all.query("each(select app.App.b.@class c)"))
          .map(row -> row.get(2))
          .containsExactly("app.Release", "app.Own", "app.Release", "app.Given");
      assertThat(one.query("Own")).hasSize(1);
    }
  }

  private Path mapping(String file, String name) throws IOException {
    return Files.writeString(folder.resolve(file), "app.App -> a.a:\napp." + name + " -> a.b:\n");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void onlyAFewDumpsAreOpenAtATimeAndNoneOnceTheReaderStops() throws IOException {
    AtomicLong most = new AtomicLong();
    HeapOptions watching =
        options()
            .withThreads(4)
            .withProgress((stage, fraction) -> most.accumulateAndGet(mappedDumps(), Math::max));
    try (Heap all = Fleet.of(List.of(many), watching).openAll()) {
      assertThat(
              all.query("select count(distinct dump) from each(objects())").toList().get(0).get(0))
          .isEqualTo(198L);
      // The list is not read in one step, so it may have a dump and its successor.
      assertThat(most.get()).isBetween(1L, DUMPS / 10L);

      assertThat(
              all.query(
                  "each(select 1 from objects a, objects b, objects c, objects d, objects e) limit 3"))
          .hasSize(3);
      assertTimeoutPreemptively(
          Duration.ofMinutes(1),
          () -> {
            while (mappedDumps() > 0) {
              Thread.sleep(10);
            }
          });
    }
  }

  private static long mappedDumps() {
    try (Stream<String> mappings = Files.lines(Path.of("/proc/self/maps"))) {
      return mappings
          .filter(line -> line.contains(many.toString()))
          .map(line -> line.substring(line.indexOf('/')))
          .distinct()
          .count();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void anErrorInOneDumpsRowsNamesItAndAFolderNeedsADump() {
    try (Heap all = open(file(1), file(2))) {
      assertThatThrownBy(
              () -> all.query("each(select 9223372036854775806 + number from Screen)").toList())
          .hasMessageContaining("002.hprof: ");
    }
    assertThatThrownBy(() -> open(folder))
        .hasMessageContaining("has no file that is named like a dump");
  }

  @Test
  void findingsNameWhatClimbsThroughASeriesAndNotWhatJumpsOrFillsUp() throws IOException {
    // The names are not in the order of the times.
    int[] hours = {2, 0, 4, 1, 3};
    for (int i = 0; i < hours.length; i++) {
      byte[] bytes = server(hours[i]).toFile().bytes();
      ByteBuffer.wrap(bytes)
          .putLong(
              "JAVA PROFILE 1.0.2\0".length() + Integer.BYTES,
              Duration.ofHours(1000 + hours[i]).toMillis());
      Files.write(folder.resolve(i + ".hprof"), bytes);
    }
    try (Heap all = open(folder)) {
      Row found =
          all.query("each(findings()) where kind = STEADY_GROWTH").toList().stream()
              .reduce(
                  (one, other) -> {
                    throw new AssertionError(other);
                  })
              .orElseThrow();

      assertThat(found.getString("dump")).endsWith("2.hprof");
      assertThat(found.getString("holder")).isEqualTo("Server.history");
      assertThat(found.getString("summary"))
          .contains("steadily, over 5 dumps and 4 hours", "from 10 to 50 objects");
      assertThat(all.query(found.getString("query")))
          .map(row -> row.getLong("count"))
          .isSorted()
          .hasSize(5);
    }
  }

  private static DumpBuilder server(int hour) {
    DumpBuilder dump = DumpBuilder.hotSpot();
    DumpClass event = dump.defineClass("app.Event", "payload");
    dump.defineClass("app.Server")
        .setStatic(
            "history",
            dump.arrayList(
                Stream.generate(() -> event.newInstance(dump.primitiveArray(new byte[10_000])))
                    .limit(10 + 10L * hour)
                    .toArray()))
        .setStatic("loadedOnce", dump.primitiveArray(new long[hour < 2 ? 1 : 100_000]))
        .setStatic("cache", dump.primitiveArray(new int[100_000 * Math.min(hour, 2) + 1]));
    return dump;
  }

  private static Path file(int number) {
    return many.resolve("release %d/%03d.hprof".formatted(number / 100, number));
  }

  private static Heap open(Path... paths) {
    return Fleet.of(List.of(paths), options()).openAll();
  }

  private static HeapOptions options() {
    return HeapOptions.defaults().withCacheDirectory(Path.of("target/fleet-cache"));
  }

  private static String line(Row row) {
    return IntStream.range(0, row.columns().size())
        .mapToObj(i -> String.valueOf(row.get(i)))
        .collect(joining(" "));
  }
}
