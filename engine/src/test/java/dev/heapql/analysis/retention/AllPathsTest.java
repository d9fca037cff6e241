package dev.heapql.analysis.retention;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.graph.Graph;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.paths.Route;
import dev.heapql.model.Snapshot;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.DumpObject;
import dev.heapql.testing.RootTag;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;

class AllPathsTest {
  private final DumpBuilder dump = DumpBuilder.hotSpot();
  private final DumpClass app = dump.defineClass("app.App");
  private final DumpInstance screen = dump.defineClass("app.Screen", "part").newInstance();

  @Example
  void aListenerInTwoListsOfOneRegistryIsTwoRows() {
    DumpInstance listener = dump.defineClass("app.Screen$1", "this$0").newInstance(screen);
    DumpInstance registry =
        dump.defineClass("app.Registry", "clicks", "keys")
            .newInstance(dump.arrayList(listener), dump.arrayList(listener));
    screen.set("part", registry);
    app.setStatic("REGISTRY", registry);

    assertThat(pathsTo(screen))
        .containsExactly(
            "REGISTRY clicks elementData [0] this$0", "REGISTRY keys elementData [0] this$0");
  }

  @Example
  void aWidgetIsOneRowForEachOfItsHoldersAndNotForEachSibling() {
    DumpClass widget = dump.defineClass("app.Widget", "context", "parent", "children");
    DumpInstance group = widget.newInstance(screen);
    DumpInstance button = widget.newInstance(screen, group);
    screen.set(
        "part", group.set("children", dump.objectArray(button, widget.newInstance(screen, group))));
    app.setStatic("CACHED", button);
    assertThat(pathsTo(screen)).containsExactly("CACHED context");

    app.setStatic("FOCUSED", button);
    assertThat(pathsTo(screen)).containsExactly("CACHED context", "FOCUSED context");
  }

  @Example
  void aPendingMessageIsOneRowHoweverManyHandlersShareItsQueue() {
    DumpInstance message = dump.defineClass("android.os.Message", "obj").newInstance(screen);
    DumpInstance queue =
        dump.defineClass("android.os.MessageQueue", "mMessages").newInstance(message);
    DumpClass handler = dump.defineClass("android.os.Handler", "mQueue");
    app.setStatic("FIRST", handler.newInstance(queue))
        .setStatic("SECOND", handler.newInstance(queue));

    assertThat(pathsTo(screen)).containsExactly("FIRST mQueue mMessages obj");
  }

  @Example
  void whatTheApplicationHoldsIsNotBlamedOnTheScreensThatPointToIt() {
    DumpInstance application =
        dump.defineClass("android.app.Application", "one", "other").newInstance(screen, screen);
    DumpClass activity = dump.defineClass("android.app.Activity", "mApplication");
    app.setStatic("INSTANCE", application).setStatic("LEAKED", activity.newInstance(application));

    assertThat(pathsTo(screen)).containsExactly("INSTANCE one", "INSTANCE other");
  }

  @Example
  void aViewIsOneRowEvenIfItsActivityHasLetGoOfIt() {
    DumpInstance activity =
        dump.defineClass("android.content.Context").subclass("android.app.Activity").newInstance();
    DumpInstance listener = dump.defineClass("app.Main$1", "this$0").newInstance(activity);
    app.setStatic(
        "VIEW",
        dump.defineClass("android.view.View", "mContext", "mListener")
            .newInstance(activity, listener));

    assertThat(pathsTo(activity)).containsExactly("VIEW mContext");
  }

  @Example
  void aLocalIsOneRowAndComesLast() {
    dump.thread("worker")
        .frame(app, "run", "App.java", 1, screen)
        .frame(app, "main", "App.java", 2, screen);
    app.setStatic("LIST", dump.arrayList(screen));
    dump.root(RootTag.JNI_GLOBAL, screen);

    assertThat(pathsTo(screen)).containsExactly("", "LIST elementData [0]", "");
  }

  @Example
  void aLoaderIsOneRowForEachWayToItsClasses() {
    DumpInstance loader = dump.loader("plugin");
    DumpClass plugin = dump.defineClass("plugin.Plugin", "helper").loadedBy(loader);
    DumpClass helper =
        dump.defineClass("plugin.Helper").loadedBy(loader).setStatic("SELF", plugin.newInstance());
    app.setStatic("PLUGIN", plugin.newInstance(helper.newInstance())).setStatic("TYPE", helper);

    assertThat(pathsTo(loader)).containsExactly("TYPE <loader>", "PLUGIN <class> <loader>");
  }

  @Example
  void theWaysThroughALinkedMapToOneEntryAreOneRow() {
    DumpInstance entry =
        dump.classNamed("java.util.HashMap$Node").newInstance().set("value", screen);
    DumpClass linked =
        dump.classNamed("java.util.HashMap").subclass("java.util.LinkedHashMap", "head", "tail");
    app.setStatic("CACHE", linked.newInstance(entry, entry, entry.type().newArray(entry), 1));

    assertThat(pathsTo(screen)).containsExactly("CACHE head value");
  }

  @Example
  void aHundredThousandHoldersAreAsManyRows() {
    DumpClass holder = dump.defineClass("app.Holder", "held");
    app.setStatic(
        "ALL",
        dump.objectArray(
            Stream.generate(() -> holder.newInstance(screen)).limit(100_000).toArray()));

    assertThat(pathsTo(screen)).hasSize(100_000).startsWith("ALL [0] held");
  }

  @Example
  void amongManyTargetsPathsMayShareWhatIsFarFromThem() {
    DumpClass node = dump.defineClass("app.Node", "left", "right", "owner");
    DumpInstance[] tree =
        Stream.generate(node::newInstance).limit(40_000).toArray(DumpInstance[]::new);
    Random random = new Random(1);
    for (int i = 0; i < tree.length; i++) {
      tree[i]
          .set("left", tree[(2 * i + 1) % tree.length])
          .set("right", tree[(2 * i + 2) % tree.length]);
      tree[i].set("owner", i % 10_000 == 9_999 ? screen : tree[random.nextInt(tree.length)]);
    }
    app.setStatic("FIRST", tree[0]).setStatic("SECOND", tree[0]);
    Snapshot snapshot = RandomHeap.open(dump, false);
    int id = snapshot.objects().idOf(screen.address());
    NodeSet many = RandomHeap.idsOf(snapshot, screen);
    IntStream.range(id + 30_001, id + 31_000).forEach(many::add);

    assertThat(pathsTo(screen)).hasSize(2);
    assertThat(
            AllPaths.fromRoots(snapshot, many).to(id).stream()
                .map(route -> route.edges()[route.edges().length - 1]))
        .hasSize(4)
        .doesNotHaveDuplicates();
  }

  private List<String> pathsTo(DumpObject target) {
    Snapshot snapshot = RandomHeap.open(dump, false);
    NodeSet targets = RandomHeap.idsOf(snapshot, target);
    return AllPaths.fromRoots(snapshot, targets).to(targets.stream().sum()).stream()
        .map(route -> labels(snapshot, route))
        .toList();
  }

  private static String labels(Snapshot snapshot, Route route) {
    Graph graph = snapshot.graph();
    return Arrays.stream(route.edges())
        .mapToObj(
            edge ->
                graph.endEdge(graph.source(edge)) - graph.firstEdge(graph.source(edge)) > 100
                    ? "[" + (edge - graph.firstEdge(graph.source(edge))) + "]"
                    : snapshot
                        .links()
                        .of(graph.source(edge), other -> other == edge)
                        .get(0)
                        .label())
        .collect(Collectors.joining(" "));
  }
}
