package dev.heapql.analysis.paths;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.HeapObject;
import dev.heapql.HeapOptions;
import dev.heapql.HeapPath;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.analysis.paths.ModelHeap.Kind;
import dev.heapql.analysis.paths.ModelHeap.Node;
import dev.heapql.analysis.paths.ModelHeap.Root;
import dev.heapql.query.Transcript;
import dev.heapql.testing.RootTag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterTry;

/** Holds {@code paths} to its definition, on random heaps of each VM. */
class RandomPathsTest {
  private static final int TRIES = 30;
  private static final Pattern LEFT_OUT = Pattern.compile("(\\d+) reached only .* those: (.*)");
  private static final List<Set<RootTag>> KINDS =
      List.of(
          Set.of(RootTag.JNI_GLOBAL),
          Set.of(RootTag.STICKY_CLASS),
          Set.of(RootTag.THREAD_OBJECT),
          Set.of(RootTag.JAVA_FRAME),
          Set.of(RootTag.JNI_GLOBAL, RootTag.STICKY_CLASS),
          Set.of(RootTag.JNI_GLOBAL, RootTag.THREAD_OBJECT),
          Set.of(RootTag.STICKY_CLASS, RootTag.THREAD_OBJECT));

  private ModelHeap model;
  private Path folder;
  private Heap heap;

  @Property(shrinking = ShrinkingMode.OFF, tries = TRIES)
  void aTargetHasARowExactlyIfTheRootsAreToBlame(@ForAll long seed) throws IOException {
    open(seed);
    for (Set<RootTag> kinds : KINDS) {
      List<Node> targets = model.someNodes();
      BlameByBruteForce truth = new BlameByBruteForce(model, kinds, targets, List.of());
      for (String all : List.of("", "all ")) {
        String query = all + "paths from " + roots(kinds) + " to " + ModelHeap.query(targets);
        assertThat(targetsOf(query)).as(query).isEqualTo(truth.blamed());
        for (Row row : heap.query(query)) {
          assertThat(kinds).contains(RootTag.valueOf(row.getString("root_kind")));
          assertThat(between(row)).as(query).noneMatch(truth::isAliveAnyway);
        }
      }
    }
  }

  @Property(shrinking = ShrinkingMode.OFF, tries = TRIES)
  void aViaLetsAPathThroughWhatItNames(@ForAll long seed) throws IOException {
    open(seed);
    for (Set<RootTag> kinds : KINDS.subList(0, 3)) {
      List<Node> targets = model.someNodes();
      List<Node> via = model.someNodes();
      String query =
          "paths from %s to %s via %s"
              .formatted(roots(kinds), ModelHeap.query(targets), ModelHeap.query(via));

      assertThat(targetsOf(query))
          .as(query)
          .isEqualTo(new BlameByBruteForce(model, kinds, targets, via).blamed());
    }
  }

  @Property(shrinking = ShrinkingMode.OFF, tries = TRIES)
  void theNoteCountsWhatWasLeftOutAndItsQueryShowsIt(@ForAll long seed) throws IOException {
    open(seed);
    List<Node> targets = model.someNodes();
    List<Node> objects = model.someNodes();
    List<Node> globals =
        model.roots.stream().filter(r -> r.kind() == RootTag.JNI_GLOBAL).map(Root::node).toList();

    checkNote("roots(JNI_GLOBAL)", globals, targets);
    checkNote(ModelHeap.query(objects), objects, targets);
  }

  @Property(shrinking = ShrinkingMode.OFF, tries = TRIES)
  void fromObjectsAPathPassesNoClassOrLoader(@ForAll long seed) throws IOException {
    open(seed);
    List<Node> from = model.someNodes();
    Set<Node> reached =
        BlameByBruteForce.reach(
            from,
            node ->
                node.kind == Kind.OBJECT || node.kind == Kind.THREAD || node.isLoadedByAny(from));

    assertThat(
            targetsOf(
                "paths from " + ModelHeap.query(from) + " to " + ModelHeap.query(model.nodes)))
        .isEqualTo(reached);
  }

  @Property(shrinking = ShrinkingMode.OFF, tries = TRIES)
  void everyHeldObjectHasATraceOfRealReferencesFromItsLastStatic(@ForAll long seed)
      throws IOException {
    open(seed);
    Set<Node> alive = alive();
    for (String paths : List.of("paths", "all paths", "paths from (roots() where true)")) {
      List<Node> targets = model.someNodes();
      String query = paths + " to " + ModelHeap.query(targets);
      assertThat(targetsOf(query))
          .isEqualTo(targets.stream().filter(alive::contains).collect(toSet()));
      for (Row row : heap.query(query)) {
        List<Node> nodes = nodesOf(row);
        List<HeapPath.Step> steps = row.getPath("steps").steps();
        for (int at = 2; at < steps.size(); at++) {
          if (steps.get(at).reference().startsWith("static")) {
            assertThat(node(steps.get(at - 1).object()).loader)
                .as("a static after the start of %s", row)
                .isEqualTo(nodes.get(nodes.size() - 1));
          }
        }
      }
    }
  }

  @Property(shrinking = ShrinkingMode.OFF, tries = TRIES / 2)
  void aCorrelatedQueryAgreesWithOneForEachTarget(@ForAll long seed) throws IOException {
    open(seed);
    Random random = new Random(seed);
    String from = "from " + roots(KINDS.get(random.nextInt(KINDS.size())));
    String via = random.nextInt(3) == 0 ? " via " + ModelHeap.query(model.someNodes()) : "";
    // A path with a via may pass its target before it ends there, and then ties break otherwise.
    String columns = via.isEmpty() ? "p.target, p.steps, p.length" : "p.target";
    List<String> oneByOne = new ArrayList<>();
    for (Node node : model.nodes) {
      oneByOne.addAll(
          rows(
              "select %s from (paths %s to object(%s)%s) p"
                  .formatted(columns, from, node.dumped.hex(), via)));
    }

    assertThat(
            rows(
                "select %s from %s o, (paths %s to o%s) p"
                    .formatted(columns, ModelHeap.query(model.nodes), from, via)))
        .containsExactlyInAnyOrderElementsOf(oneByOne);
  }

  @Property(shrinking = ShrinkingMode.OFF, tries = TRIES)
  void rowsAreTheSameBeforeAndAfterThePathTreeIsBuilt(@ForAll long seed) throws IOException {
    open(seed);
    List<String> queries =
        Stream.of("paths", "paths", "paths", "paths from roots(JNI_GLOBAL)", "all paths")
            .map(paths -> paths + " to " + ModelHeap.query(model.someNodes()))
            .toList();
    List<List<String>> cold = queries.stream().map(this::rows).toList();
    rows("select distinct o.@holder, o.@retained from objects() o");

    assertThat(queries.stream().map(this::rows)).containsExactlyElementsOf(cold);
  }

  @AfterTry
  void close() throws IOException {
    heap.close();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }

  private void open(long seed) throws IOException {
    model = new ModelHeap(new Random(seed));
    folder = Files.createTempDirectory("heapql-paths");
    heap =
        Heap.open(
            model.dump.writeTo(folder.resolve("model.hprof")),
            HeapOptions.defaults().withCacheDirectory(folder.resolve("cache")));
  }

  private void checkNote(String from, List<Node> starts, List<Node> targets) {
    String query = "paths from " + from + " to " + ModelHeap.query(targets);
    Set<Node> found = targetsOf(query);
    Set<Node> reached = BlameByBruteForce.reach(starts, node -> true);
    List<Node> leftOut =
        targets.stream().filter(node -> reached.contains(node) && !found.contains(node)).toList();
    Result result = heap.query(query);
    Transcript.rows(result);
    Matcher note = LEFT_OUT.matcher(String.join("\n", result.notes()));

    assertThat(note.find() ? Integer.parseInt(note.group(1)) : 0).isEqualTo(leftOut.size());
    if (!leftOut.isEmpty() && alive().containsAll(starts)) {
      assertThat(targetsOf(note.group(2))).containsAll(leftOut);
    }
  }

  private Set<Node> alive() {
    return BlameByBruteForce.reach(model.roots.stream().map(Root::node).toList(), node -> true);
  }

  private List<Node> between(Row row) {
    List<Node> nodes = nodesOf(row);
    return nodes.subList(1, Math.max(1, nodes.size() - 1));
  }

  /** The objects on a path. Each hop that its trace prints must be a reference of the model. */
  private List<Node> nodesOf(Row row) {
    List<Node> nodes = new ArrayList<>(List.of(node(row.getObject("root"))));
    List<HeapPath.Step> steps = row.getPath("steps").steps();
    assertThat(node(steps.get(0).object())).isEqualTo(nodes.get(0));
    for (HeapPath.Step step : steps.subList(1, steps.size())) {
      for (int repeat = 0; repeat < step.repeats(); repeat++) {
        nodes.add(follow(nodes.get(nodes.size() - 1), step));
      }
      assertThat(nodes).last().as("%s", row).isEqualTo(node(step.object()));
    }
    assertThat(row.getLong("length")).isEqualTo(nodes.size() - 1);
    return nodes;
  }

  /** A loader has many references of one name, and so has a thread. */
  private Node follow(Node source, HeapPath.Step step) {
    return source.references.stream()
        .filter(reference -> reference.strong() && reference.name().equals(step.reference()))
        .map(ModelHeap.Reference::target)
        .filter(target -> step.repeats() > 1 || target == node(step.object()))
        .findAny()
        .orElseThrow(() -> new AssertionError(source + " has no such reference: " + step));
  }

  private Set<Node> targetsOf(String query) {
    return heap.query(query).stream().map(row -> node(row.getObject("target"))).collect(toSet());
  }

  private Node node(HeapObject object) {
    return model.at(object.address());
  }

  private List<String> rows(String query) {
    return Transcript.rows(heap.query(query));
  }

  private static String roots(Set<RootTag> kinds) {
    return kinds.stream().map(RootTag::name).sorted().collect(joining(", ", "roots(", ")"));
  }
}
