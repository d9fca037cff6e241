package dev.heapql.frameworks;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import com.example.collections.CaffeineSamples;
import com.example.collections.ClojureSamples;
import com.example.collections.EclipseSamples;
import com.example.collections.FastutilSamples;
import com.example.collections.GuavaSamples;
import com.example.collections.HibernateSamples;
import com.example.collections.JacksonSamples;
import com.example.collections.KotlinSamples;
import com.example.collections.NettySamples;
import com.example.collections.ProtobufSamples;
import com.example.collections.ScalaSamples;
import com.example.collections.ServerSamples;
import com.example.collections.SpringSamples;
import dev.heapql.Heap;
import dev.heapql.HeapObject;
import dev.heapql.HeapOptions;
import dev.heapql.Result;
import dev.heapql.Row;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds what is read from each sample container to what its own library listed. */
class CollectionLibrariesTest {
  private static final String PERSISTENT =
      "org.jetbrains.kotlinx:kotlinx-collections-immutable-jvm:0.3.8";
  private static final Pattern SAMPLE_INDEX = Pattern.compile("ALL\\[(\\d+)]");
  private static final Pattern SUBSCRIPT =
      Pattern.compile("Sample\\.container(\\.keySet\\(\\))?\\[(.+)].*\n(├─)?");

  /** {@code -Dlibrary=guava} runs only those. */
  static Stream<Arguments.ArgumentSet> libraries() {
    return Stream.of(
            run(CaffeineSamples.class, "com.github.ben-manes.caffeine:caffeine:2.9.3"),
            run(CaffeineSamples.class, "com.github.ben-manes.caffeine:caffeine:3.2.2"),
            run(GuavaSamples.class, "com.google.guava:guava:20.0"),
            run(GuavaSamples.class, "com.google.guava:guava:27.1-android"),
            run(GuavaSamples.class, "com.google.guava:guava:33.3.1-android"),
            run(GuavaSamples.class, "com.google.guava:guava:33.3.1-jre"),
            run(JacksonSamples.class, "com.fasterxml.jackson.core:jackson-databind:2.9.10"),
            run(JacksonSamples.class, "com.fasterxml.jackson.core:jackson-databind:2.18.2"),
            run(JacksonSamples.class, "tools.jackson.core:jackson-databind:3.0.0"),
            run(ProtobufSamples.class, "com.google.protobuf:protobuf-java:3.11.4"),
            run(ProtobufSamples.class, "com.google.protobuf:protobuf-java:4.32.1"),
            run(HibernateSamples.class, "org.hibernate:hibernate-core:5.6.15.Final"),
            run(HibernateSamples.class, "org.hibernate.orm:hibernate-core:6.6.53.Final"),
            spring("5.3.39", "2.9.3"),
            spring("6.2.19", "3.2.2"),
            servers("9.0.83", "9.4.53.v20231009"),
            servers("10.1.55", "12.1.15"),
            run(NettySamples.class, "io.netty:netty-codec-http:4.1.48.Final"),
            run(NettySamples.class, "io.netty:netty-codec-http:4.1.138.Final"),
            run(NettySamples.class, "io.netty:netty-codec-http:4.2.6.Final"),
            run(FastutilSamples.class, "it.unimi.dsi:fastutil:7.2.1"),
            run(FastutilSamples.class, "it.unimi.dsi:fastutil:8.5.18"),
            run(EclipseSamples.class, "org.eclipse.collections:eclipse-collections:9.2.0"),
            run(EclipseSamples.class, "org.eclipse.collections:eclipse-collections:13.0.0"),
            run(ScalaSamples.class, "org.scala-lang:scala-library:2.12.20"),
            run(ScalaSamples.class, "org.scala-lang:scala-library:2.13.16"),
            run(ClojureSamples.class, "org.clojure:clojure:1.8.0"),
            run(ClojureSamples.class, "org.clojure:clojure:1.12.3"),
            run(KotlinSamples.class, "org.jetbrains.kotlin:kotlin-stdlib:1.6.21", PERSISTENT),
            run(KotlinSamples.class, "org.jetbrains.kotlin:kotlin-stdlib:2.1.21", PERSISTENT))
        .filter(run -> run.getName().contains(System.getProperty("library", "")));
  }

  /** Only a size that is kept in an array of numbers, or is a sum of boxes, is lost. */
  private static void assertARedactedCopyHasNoWrongSize(Heap heap) {
    String sizes = "select s.@address, s.container.@size size from elements(Sample.ALL) s";
    try (Heap copy = RedactedCopies.of(heap, HeapOptions.defaults())) {
      List<String> all = Answers.rows(heap.query(sizes));

      assertThat(Answers.rows(copy.query(sizes + " where s.container.@size != null")))
          .isSubsetOf(all)
          .hasSizeGreaterThan(all.size() * 4 / 5);
    }
  }

  private static Arguments.ArgumentSet spring(String version, String caffeine) {
    return run(
        SpringSamples.class,
        "org.springframework:spring-context-support:" + version,
        "org.springframework:spring-web:" + version,
        "com.github.ben-manes.caffeine:caffeine:" + caffeine);
  }

  private static Arguments.ArgumentSet servers(String tomcat, String jetty) {
    return run(
        ServerSamples.class,
        "org.apache.tomcat.embed:tomcat-embed-core:" + tomcat,
        "org.eclipse.jetty:jetty-util:" + jetty);
  }

  private static Arguments.ArgumentSet run(Class<?> main, String... coordinates) {
    return Arguments.argumentSet(coordinates[0], Program.of(main).with(coordinates));
  }

  /** One {@code com.example.collections.Sample}. */
  private record Sample(String name, String shape, HeapObject container, List<String> contents) {
    static Sample of(Row row) {
      return new Sample(
          requireNonNull(row.getString("name")),
          requireNonNull(row.getString("shape")),
          requireNonNull(row.getObject("container")),
          List.of(requireNonNull(row.getString("contents")).split("\n", -1)));
    }

    /** Without the empty text after the last line. */
    List<String> lines() {
      return contents.subList(0, contents.size() - 1);
    }

    List<String> inComparableOrder(List<String> lines) {
      return Set.of("SET", "MAP", "MULTIMAP").contains(shape)
          ? lines.stream().sorted().toList()
          : lines;
    }
  }

  @ParameterizedTest
  @MethodSource("libraries")
  void containersReadAsTheirLibraryListsThem(Program program, @TempDir Path folder)
      throws IOException {
    try (Heap heap = program.open(folder)) {
      List<Sample> samples =
          heap
              .query("select s.name, s.shape, s.container, s.contents from elements(Sample.ALL) s")
              .stream()
              .map(Sample::of)
              .toList();
      assertThat(samples).hasSizeGreaterThan(10);
      assertThat(samples.stream().filter(sample -> !readsBack(sample)).map(Sample::name)).isEmpty();
      assertSizesAreTheLibrarys(heap, samples);
      assertSubscriptsFindEachElement(heap);
      assertARedactedCopyHasNoWrongSize(heap);
      assertTracesEndInOneSubscript(heap, samples);
      assertWasteIsNotBlamedOnInternals(heap);
    }
  }

  @Test
  void aLazyCollectionThatWasNotLoadedIsNotEmpty(@TempDir Path folder) throws IOException {
    try (Heap heap =
        Program.of(HibernateSamples.class)
            .with("org.hibernate.orm:hibernate-core:6.6.53.Final")
            .open(folder)) {
      Result all = heap.query("count(PersistentBag where size = 0)");
      assertThat(all).extracting(row -> row.get(0)).containsExactly(1L);
      assertThat(all.doubts().toString()).contains("PersistentBag", "has not been loaded");

      Result loaded = heap.query("count(PersistentBag where initialized and size = 0)");
      assertThat(loaded).extracting(row -> row.get(0)).containsExactly(1L);
      assertThat(loaded.doubts()).isEmpty();
    }
  }

  @Test
  void aKeywordIsAKeyByItsText(@TempDir Path folder) throws IOException {
    try (Heap heap =
        Program.of(ClojureSamples.class).with("org.clojure:clojure:1.12.3").open(folder)) {
      assertThat(
              heap.query(
                  """
                  select root.deref[":pool"][":size"].text from clojure.lang.Var
                  where sym = "settings"
                  """))
          .extracting(row -> row.get(0))
          .containsExactly("8");
      assertThat(heap.query("select steps from (paths to (StringBuffer where text like 'held.*'))"))
          .extracting(row -> String.valueOf(row.get(0)))
          .singleElement(STRING)
          .contains("[\":db/url\"]");
    }
  }

  private static boolean readsBack(Sample sample) {
    HeapObject container = sample.container();
    if (!container.hasElements() && !container.hasEntries()) {
      return sample.shape().equals("UNREADABLE");
    }
    List<String> read = new ArrayList<>();
    if (sample.shape().endsWith("MAP")) {
      container
          .entries()
          .ifPresent(
              all -> all.forEach(e -> read.add(text(e.getKey()) + "=" + text(e.getValue()))));
    } else {
      container.elements().ifPresent(all -> all.forEach(element -> read.add(text(element))));
    }
    return !sample.shape().equals("UNREADABLE")
        && Long.valueOf(read.size()).equals(container.get("size"))
        && sample.inComparableOrder(read).equals(sample.inComparableOrder(sample.lines()));
  }

  private static String text(@Nullable Object value) {
    if (value instanceof HeapObject object && object.hasElements()) {
      List<String> elements = new ArrayList<>();
      object.elements().ifPresent(all -> all.forEach(element -> elements.add(text(element))));
      return elements.toString();
    }
    if (value instanceof HeapObject object) {
      return object.className().endsWith("Future")
          ? "CompletableFuture"
          : String.valueOf(object.get("@text"));
    }
    return String.valueOf(value);
  }

  private static void assertSizesAreTheLibrarys(Heap heap, List<Sample> samples) {
    Result sizes =
        heap.query(
            "select s.container.size from elements(Sample.ALL) s where s.shape != UNREADABLE");
    assertThat(sizes.stream().map(row -> row.get(0)))
        .containsExactlyElementsOf(
            samples.stream()
                .filter(sample -> !sample.shape().equals("UNREADABLE"))
                .map(sample -> (long) sample.lines().size())
                .toList());
    assertThat(sizes.doubts()).isEmpty();
  }

  private static void assertSubscriptsFindEachElement(Heap heap) {
    assertNoRows(
        heap.query(
            """
            select s.name from Sample s, entries(s.container) e
            where s.shape in (MAP, ORDERED_MAP) and s.container[e.key] != e.value
              -- To a query, -0.0 and 0.0 are one key.
              and not (s.name like ".*(Float|Double).*" and e.key = 0)
            """));
    assertNoRows(
        heap.query(
            """
            with numbered as (
              select s, e, row_number() over (partition by s) - 1 i
              from Sample s, elements(s.container) e where s.shape = LIST)
            select s.name from numbered where s.container[i] != e
            """));
  }

  /** The keys and values that the samples make are held by nothing but their container. */
  private static void assertTracesEndInOneSubscript(Heap heap, List<Sample> samples) {
    List<Trace> traces =
        heap
            .query(
                """
                select target.text, target.holder, steps
                from (paths to (strings() where text like "v?k([0-9]|[0-9]*0)|v?(BB|Aa)+"))
                where shape like ".*Sample.ALL.*Sample.container.*"
                """)
            .stream()
            .map(row -> Trace.of(row, samples))
            .filter(Trace::endsInContents)
            .toList();
    assertThat(traces).hasSizeGreaterThan(100);
    assertThat(traces.stream().filter(trace -> !trace.blamesTheField()).limit(5)).isEmpty();
    assertThat(traces.stream().filter(trace -> !trace.endsInItsSubscript()).limit(5)).isEmpty();
  }

  private record Trace(Sample sample, String text, String holder, String steps) {
    static Trace of(Row row, List<Sample> samples) {
      String steps = String.valueOf(row.get("steps"));
      Matcher index = SAMPLE_INDEX.matcher(steps);
      assertThat(index.find()).as(steps).isTrue();
      return new Trace(
          samples.get(Integer.parseInt(index.group(1))),
          requireNonNull(row.getString("text")),
          requireNonNull(row.getString("holder")),
          steps);
    }

    /** A view holds more than it contains, such as the rest of a list. */
    boolean endsInContents() {
      return sample.lines().stream()
          .anyMatch(
              line ->
                  line.equals(text) || line.startsWith(text + "=") || line.endsWith("=" + text));
    }

    boolean blamesTheField() {
      return holder.equals("Sample.container");
    }

    boolean endsInItsSubscript() {
      Matcher step = SUBSCRIPT.matcher(steps);
      if (!step.find()) {
        return false;
      }
      boolean isMap = sample.shape().endsWith("MAP");
      boolean isLast = step.group(3) == null;
      String subscript = step.group(2);
      if (subscript.equals("…")) {
        return isLast && (!isMap || step.group(1) != null);
      }
      if (isMap) {
        // A multimap's subscript gives a collection, in which the trace goes on.
        return (isLast || sample.shape().equals("MULTIMAP"))
            && sample.lines().contains(subscript.replace("\"", "") + "=" + text);
      }
      return isLast
          && (!sample.shape().equals("LIST")
              || sample.lines().get(Integer.parseInt(subscript)).equals(text));
    }

    @Override
    public String toString() {
      return sample.name()
          + ", "
          + text
          + ", "
          + holder
          + ": "
          + steps.lines().filter(line -> line.contains("↓")).skip(1).toList();
    }
  }

  private static void assertWasteIsNotBlamedOnInternals(Heap heap) {
    List<Row> wasted =
        heap.query("select class from waste() where holder = 'Sample.container'").toList();
    assertThat(wasted)
        .extracting(row -> String.valueOf(row.get(0)))
        .noneMatch(name -> name.endsWith("[]") || name.matches(".*[$].*(Node|Entry|Segment)"));
  }

  private static void assertNoRows(Result result) {
    assertThat(result.stream().map(row -> row.get(0)).distinct()).isEmpty();
    assertThat(result.doubts()).isEmpty();
  }
}
