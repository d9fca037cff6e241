package dev.heapql.frameworks;

import static dev.heapql.frameworks.Answers.certain;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.AcceptedLeaks;
import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.NoteCode;
import dev.heapql.Result;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two versions of an app go through javac, D8 and R8, and the gate compares their leaks. */
class MinifiedGateTest {
  private static final String R8 = "com.android.tools:r8:8.5.35";
  private static final String DEX2JAR = "de.femtopedia.dex2jar:dex-translator:2.4.38";
  private static final String JAVA_HOME = System.getProperty("java.home");
  private static final String LIFECYCLE = "define destroyed on shop.Screen = this.destroyed";
  private static final String NEW_LEAKS = "select target.story from leaks() where not accepted";

  @TempDir static Path folder;

  private static Build firstDebug;
  private static Build firstRelease;
  private static Build secondDebug;
  private static Build secondRelease;

  private record Build(Path dump, @Nullable Path mapping) {
    Heap open(@Nullable Path accepted) {
      HeapOptions options = HeapOptions.defaults().withCacheDirectory(folder.resolve("cache"));
      options = mapping == null ? options : options.withMapping(mapping);
      Heap heap = Heap.open(dump, accepted == null ? options : options.withAcceptedLeaks(accepted));
      heap.query(LIFECYCLE);
      return heap;
    }

    Path accept() throws IOException {
      Path file = Files.createTempFile(folder, "accepted", ".txt");
      AcceptedLeaks accepted = AcceptedLeaks.update(file);
      try (Heap heap = open(file)) {
        accepted.add(heap);
      }
      accepted.write();
      return file;
    }
  }

  @BeforeAll
  static void build() throws IOException {
    Path first = compile("first", "// 2");
    Path second = compile("second", "// 1");
    firstDebug = desugar(first);
    secondDebug = desugar(second);
    firstRelease = minify(first);
    secondRelease = minify(second);
  }

  @Test
  void theEditsRenumberAndMergeClasses() throws IOException {
    String suspects =
        "select suspect from leaks() where target.story like 'old:.*' order by target.story";
    assertThat(ask(firstDebug, suspects)).anyMatch(suspect -> suspect.endsWith("Cart$1.this$0"));
    assertThat(ask(secondDebug, suspects)).anyMatch(suspect -> suspect.endsWith("Cart$2.this$0"));
    assertThat(ask(firstRelease, suspects)).anyMatch(suspect -> suspect.endsWith("Receipt.screen"));
    assertThat(ask(secondRelease, suspects))
        .noneMatch(suspect -> suspect.endsWith("Receipt.screen"));
    assertThat(ask(secondRelease, suspects)).noneMatch(suspect -> suspect.contains("Internal"));
    assertThat(Files.readString(requireNonNull(secondRelease.mapping())))
        .contains("$$ExternalSyntheticLambda", "$r8$classId");
  }

  @Test
  void aBuildPassesTheFileThatWasMadeFromIt() throws IOException {
    for (Build build : List.of(firstDebug, firstRelease, secondDebug, secondRelease)) {
      try (Heap heap = build.open(build.accept())) {
        assertThat(certain(heap, "select accepted from leaks()"))
            .hasSizeGreaterThan(11)
            .containsOnly("true");
      }
    }
  }

  @Test
  void aRedactedCopyOfAMinifiedBuildHasTheSameLeaks() {
    HeapOptions options =
        HeapOptions.defaults().withMapping(requireNonNull(secondRelease.mapping()));
    try (Heap heap = secondRelease.open(null);
        Heap copy = RedactedCopies.of(heap, options)) {
      copy.query(LIFECYCLE);

      assertThat(certain(copy, "select signature from leaks()")).hasSizeGreaterThan(11);
      RedactedCopies.assertSameAnswers(heap, copy, "leaks()", "select signature from leaks()");
    }
  }

  @Test
  void theGateFailsOnExactlyTheNewLeaks() throws IOException {
    assertOnlyNewLeaksFail(firstRelease, secondRelease);
    assertOnlyNewLeaksFail(firstDebug, secondDebug);
    assertOnlyNewLeaksFail(firstDebug, secondRelease);
  }

  @Test
  void goingBackFailsOnTheFixedLeakAndOnOneWhoseAcceptedPathIsGone() throws IOException {
    try (Heap heap = firstRelease.open(secondRelease.accept())) {
      assertThat(certain(heap, NEW_LEAKS))
          .containsExactlyInAnyOrder("fixed: a static field", "old: a chain of singletons");
    }
  }

  @Test
  void aSignatureIsTheSameTextUnlessR8MergedAClassThatItNames() {
    String query =
        "select target.story, signature from leaks() where target.story like 'old: (a static|an anonymous|a lambda$|a Thread|a thread|a subclass|the end).*' order by 1";
    assertThat(ask(firstDebug, query))
        .hasSize(7)
        .isEqualTo(ask(secondDebug, query))
        .isEqualTo(ask(firstRelease, query))
        .isEqualTo(ask(secondRelease, query));
  }

  private static void assertOnlyNewLeaksFail(Build earlier, Build later) throws IOException {
    try (Heap heap = later.open(earlier.accept())) {
      assertThat(certain(heap, NEW_LEAKS))
          .hasSize(6)
          .containsExactlyInAnyOrderElementsOf(
              certain(
                  heap, "select story from instances(shop.Screen) where story like '.*new:.*'"));
      Result gate = heap.query("assert empty(leaks() where not accepted)");
      assertThat(gate.kind()).isEqualTo(Result.Kind.ASSERTION_FAILED);
      assertThat(gate.information())
          .filteredOn(note -> note.code() == NoteCode.ACCEPTED_LEAK_GONE)
          .singleElement()
          .matches(note -> note.text().endsWith("shop.Search: static Tracker.pinned"));
    }
  }

  private static List<String> ask(Build build, String query) {
    try (Heap heap = build.open(null)) {
      return certain(heap, query);
    }
  }

  private static Path compile(String name, String endOfOtherLines) throws IOException {
    Path build = Files.createDirectories(folder.resolve(name));
    Path source = build.resolve("Shop.java");
    Files.write(
        source,
        resource("Shop.java.txt").lines().filter(line -> !line.endsWith(endOfOtherLines)).toList());
    Path classes = build.resolve("classes");
    Path compiled = build.resolve("compiled.jar");
    runTool("javac", "--release", "11", "-d", classes.toString(), source.toString());
    runTool("jar", "-cf", compiled.toString(), "-C", classes.toString(), ".");
    return compiled;
  }

  /** D8 makes classes of the lambdas, as in a debug build for Android. */
  private static Build desugar(Path compiled) throws IOException {
    Path debug = compiled.resolveSibling("debug.jar");
    runCompiler("D8", compiled, debug, "--classfile");
    return run(debug, null);
  }

  /** R8 merges classes only when it writes DEX, which is then translated for the JVM to run. */
  private static Build minify(Path compiled) throws IOException {
    Path rules = Files.writeString(compiled.resolveSibling("shop.pro"), resource("shop.pro"));
    Path dex = Files.createDirectory(compiled.resolveSibling("dex"));
    Path mapping = compiled.resolveSibling("mapping.txt");
    // From API 21 on R8 inlines constructors, which a JVM does not allow.
    runCompiler(
        "R8",
        compiled,
        dex,
        "--release",
        "--min-api",
        "19",
        "--pg-conf",
        rules.toString(),
        "--pg-map-output",
        mapping.toString());
    Path release = compiled.resolveSibling("release.jar");
    Path translator =
        Files.writeString(compiled.resolveSibling("DexToJar.java"), resource("DexToJar.java.txt"));
    java(
        release,
        List.of(
            "-cp",
            Libraries.classpathOf(List.of(DEX2JAR)),
            translator.toString(),
            dex.resolve("classes.dex").toString(),
            release.toString()));
    return run(release, mapping);
  }

  private static Build run(Path jar, @Nullable Path mapping) throws IOException {
    Path dump = Path.of(jar + ".hprof");
    // The translated classes lack the frames that the verifier needs.
    java(dump, List.of("-Xverify:none", "-cp", jar.toString(), "shop.Shop", dump.toString()));
    return new Build(dump, mapping);
  }

  private static void runCompiler(String name, Path input, Path output, String... options)
      throws IOException {
    List<String> arguments = new ArrayList<>();
    arguments.addAll(
        List.of("-cp", Libraries.classpathOf(List.of(R8)), "com.android.tools.r8." + name));
    arguments.addAll(List.of(options));
    arguments.addAll(List.of("--lib", JAVA_HOME, "--output", output.toString(), input.toString()));
    java(output, arguments);
  }

  private static void java(Path written, List<String> arguments) throws IOException {
    Stream<String> java =
        Stream.of(Path.of(JAVA_HOME, "bin", "java").toString(), "-XX:TieredStopAtLevel=1");
    Processes.run(
        Stream.concat(java, arguments.stream()).toList(), Path.of(written + ".log"), written);
  }

  private static void runTool(String name, String... arguments) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = MinifiedGateTest.class.getResourceAsStream("/com/example/gate/" + name)) {
      return new String(requireNonNull(in).readAllBytes(), UTF_8);
    }
  }
}
