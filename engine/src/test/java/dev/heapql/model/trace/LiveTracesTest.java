package dev.heapql.model.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.Strength;
import dev.heapql.graph.paths.PathForest;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.NamedField;
import dev.heapql.model.references.Link;
import dev.heapql.model.references.Root;
import dev.heapql.model.trace.Trace.Step;
import dev.heapql.testing.Jdks;
import dev.heapql.testing.LiveDump;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Traces, shapes and holders in the dump of a real JVM. */
class LiveTracesTest {
  private static final String FIXTURE = HeldInManyWays.class.getName();
  private static final Map<Integer, Snapshot> SNAPSHOTS = new HashMap<>();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          named    | static byName["café \\"1\\"\\n"]                 | byName
          enum     | static byUnit[DAYS]                              | byUnit
          numbered | static byKey[42]                                 | byKey
          key      | static identities.keySet()[…]                    | identities
          single   | static single[String.class]                      | single
          listed   | static list[2500]                                | list
          inside   | static window[1]                                 | window
          linked   | static linked[3]                                 | linked
          ring     | static ring[1]                                   | ring
          member   | static set[…]                                    | set
          cell     | static grid[1], Object[2]                        | grid
          chained  | static chain, Link.next ×49998, Link.load        | Link.load
          rallied  | static rally, (Ping.pong → Pong.ping) ×1000      | Pong.ping
          outer    | static inner, Outer$Inner.this$0, Outer.target   | Outer.target
          outside  | static window, ArrayList$SubList.root, ArrayList.elementData, Object[0] | window
          """)
  void readsLikeSourceCode(String target, String references, String holder) {
    Snapshot snapshot = snapshot(17);
    List<Step> steps = fromStatic(snapshot, target);

    assertThat(
            steps.stream()
                .map(step -> step.reference() + (step.repeats() == 1 ? "" : " ×" + step.repeats()))
                .map(LiveTracesTest::brief)
                .collect(Collectors.joining(", ")))
        .isEqualTo(references);
    assertThat(brief(Holders.of(snapshot).holder(target(snapshot, target)))).isEqualTo(holder);
  }

  @Test
  void tellsCapturesAndStrength() {
    Snapshot snapshot = snapshot(17);

    assertThat(fromStatic(snapshot, "outer").get(1).remark()).isEqualTo("outer instance");
    assertThat(fromStatic(snapshot, "captured").get(1).remark()).isEqualTo("captured by a lambda");
    assertThat(fromStatic(snapshot, "soft"))
        .extracting(Step::strength)
        .containsExactly(Strength.STRONG, Strength.SOFT);
  }

  @Test
  void aFoldedStepKeepsItsFirstLinkAndCanHideItsKey() {
    Step step = fromStatic(snapshot(17), "named").get(0);

    assertThat(step.link().field().name()).isEqualTo("byName");
    assertThat(step.anonymousReference()).isEqualTo("static HeldInManyWays.byName[…]");
  }

  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void aTraceStartsAtTheClassOfItsStatic(int feature) {
    Snapshot snapshot = snapshot(feature);
    Trace trace = Traces.of(snapshot).traceTo(target(snapshot, "listed")).orElseThrow();

    assertThat(trace.origin()).isEqualTo("class loaded by ClassLoaders$AppClassLoader");
    assertThat(trace.steps()).hasSize(2);
    assertThat(snapshot.objects().asClass(trace.steps().get(0).object()).name()).isEqualTo(FIXTURE);
  }

  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void aPlaceInABucketTreeOrChainMakesNoDifferenceToTheShape(int feature) {
    Snapshot snapshot = snapshot(feature);
    Shapes.InForest shapes = shapes(snapshot);
    long members = HeldInManyWays.MEMBERS;

    assertThat(
            Arrays.stream(snapshot.objects().instancesOf(FIXTURE + "$Member"))
                .parallel()
                .mapToObj(id -> brief(shapes.shape(snapshot.pathTree().positionOf(id))))
                .collect(Collectors.groupingBy(shape -> shape, Collectors.counting())))
        .isEqualTo(
            Map.of(
                "static hashed[] → Member", members,
                "static concurrent[] → Member", members,
                "static sorted[] → Member", members,
                "static queued[] → Member", members,
                "static homemade → Link.load → Member", members,
                "static tree → Branch.load → Member", members));
  }

  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void aShapeHasNoLambdaCounter(int feature) {
    Snapshot snapshot = snapshot(feature);
    int position = snapshot.pathTree().positionOf(target(snapshot, "captured"));

    assertThat(brief(shapes(snapshot).shape(position)))
        .isEqualTo("static lambda → $Lambda.arg$1 → Target");
  }

  @Test
  void anyObjectHasATraceThatEndsAtItAndOneShapeEitherWay() {
    Snapshot snapshot = snapshot(17);
    PathForest forest = snapshot.pathTree().forest();
    Shapes.InForest shapes = shapes(snapshot);
    EdgeFilter retaining = snapshot.reachability().retainingEdges();
    for (int position = 0; position < forest.size(); position += 7) {
      if (forest.length(position) < 100) {
        int[] nodes = forest.nodes(position);
        int start = forest.startIndex(snapshot.pathTree().positionOf(nodes[0]));
        Root root = snapshot.roots().all().get(start);

        assertThat(Shapes.of(snapshot).shape(root, nodes, retaining))
            .isSameAs(shapes.shape(position));
        assertThat(Traces.of(snapshot).trace(root, nodes).target())
            .isEqualTo(forest.node(position));
        assertThat(Holders.of(snapshot).holder(forest.node(position))).isNotEmpty();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void everyStepNamesAReferenceThatTheObjectBeforeItHas(int feature) {
    Snapshot snapshot = snapshot(feature);
    PathForest forest = snapshot.pathTree().forest();
    for (int position = 0; position < forest.size(); position += 11) {
      if (forest.length(position) < 100) {
        List<Step> steps = Traces.of(snapshot).traceTo(forest.node(position)).orElseThrow().steps();
        for (int at = 1; at < steps.size(); at++) {
          assertIsReal(snapshot, steps.get(at - 1).object(), steps.get(at));
        }
      }
    }
  }

  /** A step may fold a collection or a chain, of which it names the first reference. */
  private static void assertIsReal(Snapshot snapshot, int source, Step step) {
    int next = step.nodes().getInt(1);
    List<Link> links = snapshot.links().of(source, edge -> snapshot.graph().target(edge) == next);
    boolean subscript = step.reference().contains("[");

    assertThat(step.nodes().toIntArray()).startsWith(source).endsWith(step.object());
    assertThat(links)
        .as(step.reference())
        .anyMatch(link -> subscript || step.reference().contains(link.label()));
  }

  private static Shapes.InForest shapes(Snapshot snapshot) {
    return Shapes.of(snapshot)
        .in(
            snapshot.pathTree().forest(),
            snapshot.roots().all()::get,
            snapshot.reachability().retainingEdges());
  }

  private static List<Step> fromStatic(Snapshot snapshot, String target) {
    return Traces.of(snapshot).traceTo(target(snapshot, target)).orElseThrow().steps().stream()
        .dropWhile(step -> !step.reference().startsWith("static HeldInManyWays"))
        .toList();
  }

  private static int target(Snapshot snapshot, String name) {
    NamedField field = snapshot.objects().field("name");
    return Arrays.stream(snapshot.objects().instancesOf(FIXTURE + "$Target"))
        .filter(id -> name.equals(snapshot.texts().string(field.reference(id))))
        .findFirst()
        .orElseThrow();
  }

  private static String brief(String text) {
    return text.replaceAll("(dev\\.heapql\\.model\\.trace\\.)?HeldInManyWays[.$]", "");
  }

  private static Snapshot snapshot(int feature) {
    LiveDump dump = LiveDump.of(HeldInManyWays.class).on(Jdks.require(feature));
    return SNAPSHOTS.computeIfAbsent(feature, absent -> Snapshot.openUncached(dump.file()));
  }
}
