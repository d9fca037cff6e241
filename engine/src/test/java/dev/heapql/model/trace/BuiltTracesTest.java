package dev.heapql.model.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.graph.EdgeFilter;
import dev.heapql.model.Snapshot;
import dev.heapql.model.trace.Trace.Step;
import dev.heapql.testing.DumpArray;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.DumpObject;
import dev.heapql.testing.DumpThread;
import dev.heapql.testing.RootTag;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Traces of paths that a real JVM cannot be made to have. */
class BuiltTracesTest {
  @TempDir Path folder;

  private final DumpBuilder dump = DumpBuilder.hotSpot();
  private final DumpInstance target = dump.object();
  private Snapshot snapshot;

  @Test
  void ofParallelReferencesAnAllowedStrongOneIsShown() {
    DumpInstance holder =
        dump.classNamed("java.lang.ref.WeakReference")
            .subclass("app.Both", "absent", "first", "second")
            .newInstance(null, target, target, target);
    open();
    int first = snapshot.graph().firstEdge(id(holder));

    assertThat(lastReference(holder, (source, edge) -> true)).isEqualTo("Both.first");
    assertThat(lastReference(holder, (source, edge) -> edge != first)).isEqualTo("Both.second");
    assertThat(lastReference(holder, (source, edge) -> edge > first + 1))
        .isEqualTo("Reference.referent");
  }

  @Test
  void theIndexOfALargeArrayKnowsEveryParallelReference() {
    Object[] elements = Stream.generate(dump::object).limit(5000).toArray();
    elements[0] = null;
    elements[10] = target;
    elements[4000] = target;
    DumpArray array = dump.objectArray(elements);
    open();
    int early = snapshot.graph().firstEdge(id(array)) + 100;

    assertThat(lastReference(array, (source, edge) -> true)).isEqualTo("Object[10]");
    assertThat(lastReference(array, (source, edge) -> edge > early)).isEqualTo("Object[4000]");
  }

  @Test
  void aDanglingReferenceDoesNotShiftTheNamesOfOthers() {
    DumpInstance lost = dump.object();
    lost.omit();
    DumpInstance holder =
        dump.defineClass("app.Holder", "lost", "absent", "kept").newInstance(lost, null, target);
    open();

    assertThat(lastReference(holder, (source, edge) -> true)).isEqualTo("Holder.kept");
  }

  @Test
  void aLocalIsToldByItsThreadAndFrame() {
    DumpInstance garbage = dump.object();
    DumpThread thread = dump.thread("pool-3-thread-12");
    thread.frame(dump.defineClass("app.Worker"), "run", "Worker.java", 7, dump.arrayList(target));
    open();
    String origin =
        "local variable of thread \"pool-3-thread-12\" at app.Worker.run(Worker.java:7)";

    assertThat(Traces.of(snapshot).traceTo(id(target)).orElseThrow().origin()).isEqualTo(origin);
    assertThat(Holders.of(snapshot).holder(id(target))).isEqualTo(origin);
    assertThat(shape(target)).isEqualTo("local variable in app.Worker.run[] → java.lang.Object");
    assertThat(shape(thread.object())).isEqualTo("thread \"pool-#-thread-#\" → java.lang.Thread");
    assertThat(Traces.of(snapshot).traceTo(id(garbage))).isEmpty();
    assertThat(Holders.of(snapshot).holder(id(garbage))).isNull();
  }

  @Test
  void aTraceStartsAtTheClassOfItsStaticWhateverTheLoader() {
    DumpInstance loader = dump.loader("plugin");
    dump.defineClass("plugin.Cache").loadedBy(loader).setStatic("last", target);
    dump.root(RootTag.JNI_GLOBAL, dump.defineClass("app.Host", "loader").newInstance(loader));
    open();

    assertThat(Traces.of(snapshot).traceTo(id(target)).orElseThrow().steps())
        .extracting(Step::reference)
        .containsExactly("", "static Cache.last");
  }

  @Test
  void aJdkClassThatIsMetTwiceIsNoLoop() {
    DumpClass box = dump.defineClass("java.util.Optional", "value");
    DumpInstance session =
        dump.defineClass("app.Session", "user").newInstance(box.newInstance(target));
    dump.defineClass("app.App").setStatic("session", box.newInstance(session));
    open();

    assertThat(shape(target))
        .isEqualTo(
            "static App.session → Optional.value → Session.user → Optional.value → java.lang.Object");
  }

  @Test
  void aViewsAncestorsMakeNoDifferenceButItsOtherFieldsDo() {
    DumpClass view = dump.defineClass("ui.View", "parent", "context");
    DumpInstance panel = view.subclass("ui.Panel").newInstance(null, target);
    dump.defineClass("app.App").setStatic("button", view.subclass("ui.Button").newInstance(panel));
    open();

    assertThat(shape(target)).isEqualTo("static App.button → View.context → java.lang.Object");
  }

  @Test
  void generatedNamesLoseTheirCounters() {
    assertThat(
            Stream.of(
                    "a.B$$Lambda$12", "jdk.proxy2.$Proxy31", "a.B$$EnhancerByCGLIB$$9f3a", "a.B$1")
                .map(StableNames::ofCode))
        .containsExactly("a.B$$Lambda", "jdk.proxy.$Proxy", "a.B$$EnhancerByCGLIB$", "a.B$1");
  }

  private String lastReference(DumpObject source, EdgeFilter allowed) {
    int[] nodes = {id(source), id(target)};
    return Traces.of(snapshot).trace(null, nodes, allowed).steps().get(1).reference();
  }

  private String shape(DumpObject object) {
    return Shapes.of(snapshot)
        .in(snapshot.pathTree().forest(), snapshot.roots().all()::get, (source, edge) -> true)
        .shape(snapshot.pathTree().positionOf(id(object)));
  }

  private int id(DumpObject object) {
    return snapshot.objects().idOf(object.address());
  }

  private void open() {
    snapshot = Snapshot.openUncached(dump.writeTo(folder.resolve("paths.hprof")));
  }
}
