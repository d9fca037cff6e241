package dev.heapql.analysis.loaders;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.analysis.Answers;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadersTest {
  @TempDir Path folder;

  private final DumpBuilder dump = DumpBuilder.hotSpot();
  private final DumpClass server = dump.defineClass("app.Server");

  /** An instance of a class that only this loader has defined so far, keeping some bytes. */
  private DumpInstance servlet(DumpInstance loader, String className, int bytes) {
    return dump.defineClass(className, "state")
        .loadedBy(loader)
        .newInstance(dump.emptyArray("byte", bytes));
  }

  @Test
  void aStoppedWebApplicationComesBeforeLargerOnesThatRun() {
    Map<String, DumpInstance> states =
        dump.defineEnum("org.apache.catalina.LifecycleState", "STARTED", "DESTROYED");
    DumpClass webapp =
        dump.classNamed("java.lang.ClassLoader")
            .subclass("org.apache.catalina.loader.WebappClassLoaderBase", "state", "contextName");
    server.setStatic(
        "running",
        servlet(webapp.newInstance(states.get("STARTED"), "/shop"), "shop.Servlet", 9000));
    server.setStatic(
        "driver",
        servlet(webapp.newInstance(states.get("DESTROYED"), "/blog"), "blog.Servlet", 1000));
    server.setStatic(
        "cached", dump.weakReference(servlet(dump.loader("script"), "Script", 20_000)));

    assertThat(
            Answers.of(
                dump,
                folder,
                "select name, status, holder, bytes = (object.@dominator.@dominator.@retained) from loaders()"))
        .containsExactly(
            "/blog | CLOSED | Server.driver | true",
            "/shop | ACTIVE | Server.running | true",
            "script | COLLECTABLE | Server.cached | true");
  }

  @Test
  void loadersOfTheSameClassesAreDuplicatesButLambdasAreNoCopies() {
    server.setStatic("first", servlet(dump.loader("v1"), "ext.Plugin", 2000));
    server.setStatic("second", servlet(dump.loader("v2"), "ext.Plugin", 1000));
    DumpInstance other = dump.loader("other");
    server.setStatic("one", servlet(other, "ext.Other$$Lambda+0x0000000800c01000", 8));
    server.setStatic("two", servlet(other, "ext.Other$$Lambda+0x0000000800c02000", 8));

    assertThat(
            Answers.of(
                dump,
                folder,
                "select name, status, classes, instances, duplicate_classes from loaders()"))
        .containsExactly(
            "v1 | DUPLICATE | 1 | 1 | [ext.Plugin]",
            "v2 | DUPLICATE | 1 | 1 | [ext.Plugin]",
            "other | ACTIVE | 2 | 2 | []");
  }
}
