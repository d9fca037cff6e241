package dev.heapql.android;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.RootTag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What signatures tell apart, and which causes a file accepts. R8's builds are in frameworks. */
class SignaturesTest {
  private static final String LEAKS = "select signature, accepted from leaks()";

  @TempDir Path folder;
  private final App app = new App();
  private final DumpBuilder dump = app.dump;
  private final DumpInstance dead = app.deadScreen();

  @ParameterizedTest
  @CsvSource({
    "app.Screen$7, this$0, *",
    "app.Screen$onCreate$2$1, this$0, *",
    "app.Screen$$ExternalSyntheticLambda12, f$0, *",
    "app.-$$Lambda$Screen$Zk3_x, f$0, *",
    "app.Screen$$Lambda$41/0x0000000800c0a000, arg$1, *",
    "app.Uploads$Retry$3, val$screen, Uploads$*",
    "app.Screen$Callback, this$0, Screen$Callback.this$0"
  })
  void generatedNamesAreLeftOut(String className, String field, String step) throws IOException {
    app.statics.setStatic("task", dump.defineClass(className, field).newInstance(dead));

    assertThat(signatures()).containsExactly("app.Screen: static Statics.task -> " + step);
  }

  @Test
  void leaksWhoseSuspectsNameNoAppCodeDiffer() throws IOException {
    dump.root(RootTag.JNI_GLOBAL, dead);
    dump.root(
        RootTag.JNI_GLOBAL,
        app.activity.subclass("app.Other").newInstance().set("mDestroyed", true));
    DumpClass message = dump.defineClass("android.os.Message", "next", "target", "obj");
    DumpClass handler = dump.defineClass("android.os.Handler");
    DumpInstance sync =
        message.newInstance(
            null, handler.subclass("app.SyncHandler").newInstance(), app.deadScreen());
    DumpInstance toast =
        message.newInstance(
            sync, handler.subclass("app.ToastHandler").newInstance(), app.deadScreen());
    DumpClass queue = dump.defineClass("android.os.MessageQueue", "mMessages", "boolean mQuitting");
    dump.defineClass("android.os.Looper").setStatic("queue", queue.newInstance(toast));
    dump.thread("pool-1").frame(app.statics, "upload", "Statics.java", 3, app.deadScreen());
    dump.thread("pool-2").frame(app.statics, "index", "Statics.java", 9, app.deadScreen());

    assertThat(signatures())
        .containsExactlyInAnyOrder(
            "app.Screen: JNI global",
            "app.Other: JNI global",
            "app.Screen: SyncHandler -> Message.obj",
            "app.Screen: ToastHandler -> Message.obj",
            "app.Screen: thread -> *",
            "app.Screen: thread -> * (2)");
  }

  @Test
  void anyNameCanBeAccepted() throws IOException {
    app.statics.setStatic("a # b\n -> c: (2)", dead);

    assertThat(ask(LEAKS, signatures().toArray(String[]::new)))
        .singleElement()
        .asString()
        .endsWith(" | true")
        .doesNotContain("#", "\n");
  }

  @Test
  void anAcceptedLeakIsShownByItsOtherCause() throws IOException {
    app.statics
        .setStatic("first", dead)
        .setStatic("second", dead)
        .setStatic("task", app.innerOf(dead));
    String first = "app.Screen: static Statics.first";
    String second = "app.Screen: static Statics.second";
    String task = "app.Screen: static Statics.task -> *";

    assertThat(ask("select suspect, signature, accepted from leaks()", first, second))
        .containsExactly("static Statics.task → Screen$1.this$0 | " + task + " | false");
    assertThat(ask(LEAKS, first, task)).containsExactly(second + " | false");
    assertThat(ask(LEAKS, first, second, task)).singleElement().asString().endsWith("true");
    assertThat(signatures()).containsExactlyInAnyOrder(first, second, task);
  }

  @Test
  void anAcceptedListenerHidesNoOtherInItsList() throws IOException {
    DumpInstance other = dump.defineClass("app.Screen$2", "this$0").newInstance(dead);
    app.statics.setStatic("all", dump.objectArray(app.innerOf(dead), other));
    String signature = "app.Screen: static Statics.all -> *";

    assertThat(ask(LEAKS, signature)).containsExactly(signature + " (2) | false");
    assertThat(ask(LEAKS, signature, signature)).containsExactly(signature + " (2) | false");
    assertThat(ask(LEAKS, signature, signature + " (2)")).containsExactly(signature + " | true");
  }

  @Test
  void anAcceptedListenerHidesNoOtherHolderOfIt() throws IOException {
    DumpInstance listener = app.innerOf(dead);
    app.statics.setStatic("one", listener).setStatic("other", listener);

    assertThat(signatures()).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({
    "app.Screen$2, this$0, *, 0, 1",
    "app.Screen$2, this$0, *, 6, 1",
    "app.Screen$2, this$0, *, 40, 20",
    "app.Refresh, screen, Refresh.screen, 0, 1",
    "app.Refresh, screen, Refresh.screen, 6, 1"
  })
  void causesThatShareACallbackAreFoundWhicheverIsNearer(
      String className, String field, String step, int depthOfList, int messages)
      throws IOException {
    DumpInstance callback = dump.defineClass(className, field).newInstance(dead);
    DumpClass message = dump.defineClass("android.os.Message", "next", "callback");
    DumpInstance head = null;
    for (int i = 0; i < messages; i++) {
      head = message.newInstance(head, callback);
    }
    DumpClass queue = dump.defineClass("android.os.MessageQueue", "mMessages", "boolean mQuitting");
    dump.defineClass("android.os.Looper")
        .setStatic("queue", queue.newInstance(message.newInstance(message.newInstance(head))));
    DumpClass session = app.activity.subclass("app.Home", "listeners");
    Object way = session.newInstance().set("listeners", dump.objectArray(callback));
    for (int i = 0; i < depthOfList; i++) {
      way = dump.objectArray(way);
    }
    app.statics.setStatic("home", way);

    assertThat(signatures())
        .containsExactlyInAnyOrder(
            "app.Screen: Message.callback -> " + step, "app.Screen: Home.listeners -> " + step);
  }

  @Test
  void aShorterWayToASingletonIsNoNewLeak() throws IOException {
    DumpInstance repository = dump.defineClass("app.Repository", "screen").newInstance(dead);
    app.statics
        .setStatic(
            "component", dump.defineClass("app.Component", "repository").newInstance(repository))
        .setStatic("injected", repository);
    String now = "app.Screen: static Statics.injected -> Repository.screen";

    assertThat(
            ask(
                LEAKS,
                "app.Screen: static Statics.component -> Component.repository -> Repository.screen"))
        .containsExactly(now + " | true");
    assertThat(ask(LEAKS, "app.Screen: Repository.screen")).containsExactly(now + " | true");
    assertThat(ask(LEAKS, "app.Screen: static Statics.fixed -> Repository.screen"))
        .containsExactly(now + " | false");
  }

  @Test
  void oneSubscriptionIsOneCauseAndTwoAreTwo() throws IOException {
    DumpClass observer =
        dump.defineClass("io.reactivex.internal.observers.LambdaObserver", "onNext", "onError");
    Object[] callbacks =
        Stream.of(2, 3, 4)
            .map(number -> dump.defineClass("app.Screen$" + number, "this$0").newInstance(dead))
            .toArray();
    app.statics.setStatic(
        "observers",
        dump.objectArray(
            observer.newInstance(callbacks[0], callbacks[1]), observer.newInstance(callbacks[2])));

    assertThat(signatures()).hasSize(2);
  }

  @Test
  void aListenerThatWasRegisteredManyTimesIsOneCause() throws IOException {
    app.statics.setStatic(
        "all", dump.objectArray(Stream.generate(() -> app.innerOf(dead)).limit(500).toArray()));

    assertThat(
            ask("assert empty(leaks() where not accepted)", "app.Screen: static Statics.all -> *"))
        .isEmpty();
  }

  @Test
  void theOneNewCauseAmongThousandsOfAcceptedLeaksIsFound() throws IOException {
    Object[] screens = Stream.generate(app::deadScreen).limit(3000).toArray();
    app.statics.setStatic("all", dump.objectArray(screens));
    app.statics.setStatic(
        "deep", dump.objectArray(dump.objectArray(app.innerOf((DumpInstance) screens[7]))));

    assertThat(
            ask(
                "select signature, accepted, count(*) from leaks() group by 1, 2",
                "app.Screen: static Statics.all"))
        .containsExactlyInAnyOrder(
            "app.Screen: static Statics.all | true | 2999",
            "app.Screen: static Statics.deep -> * | false | 1");
  }

  @Test
  void aLocalOfTheMainThreadIsNoFurtherCause() throws IOException {
    app.statics.setStatic("last", dead);
    dump.thread("main").frame(app.statics, "test", "Statics.java", 3, dead);

    assertThat(signatures()).containsExactly("app.Screen: static Statics.last");
  }

  @Test
  void aPathThatTheCatalogueKnowsIsNoFurtherCause() throws IOException {
    app.runsOn("Google", 21);
    app.statics.setStatic("last", dead);
    dump.defineClass("android.text.TextLine").setStatic("sCached", dump.objectArray(dead));

    assertThat(signatures()).containsExactly("app.Screen: static Statics.last");
  }

  @Test
  void withoutAMappingAStarAcceptsNoNamedClass() throws IOException {
    app.statics.setStatic("task", dump.defineClass("app.Upload", "screen").newInstance(dead));

    assertThat(ask("select * from signatures()", "app.Screen: static Statics.task -> *"))
        .containsExactly(
            "app.Screen: static Statics.task -> Upload.screen | 1 | false",
            "app.Screen: static Statics.task -> * | 0 | true");
  }

  private List<String> signatures() throws IOException {
    return ask("select signature from signatures()");
  }

  private List<String> ask(String query, String... accepted) throws IOException {
    Path file = folder.resolve("accepted.txt");
    Files.writeString(file, "heapql-accepted-leaks 1\n" + String.join("\n", accepted));
    try (Heap heap = app.open(folder, HeapOptions.defaults().withAcceptedLeaks(file))) {
      return Heaps.lines(heap, query);
    }
  }
}
