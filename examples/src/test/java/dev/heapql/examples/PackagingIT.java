package dev.heapql.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs programs against the library's finished jars, laid out as a build tool would. */
class PackagingIT {
  private static final String MODULES =
      jars(
          "heapql-engine",
          "heapql-grammar",
          "fastutil",
          "kotlin",
          "commons",
          "xz",
          "zstd",
          "protobuf");
  private static final String SHARK = jars("shark", "okio");
  private static final String OLD_ANTLR = "target/dependency/antlr4-runtime-4.9.3.jar";

  @TempDir Path folder;

  @Test
  void theModuleExportsOnlyTheApi() {
    ModuleDescriptor module =
        ModuleFinder.of(Path.of(jars("heapql-engine")))
            .find("dev.heapql")
            .orElseThrow()
            .descriptor();

    assertThat(module.exports())
        .map(ModuleDescriptor.Exports::toString)
        .containsExactlyInAnyOrder("dev.heapql", "dev.heapql.watch");
    assertThat(module.opens()).isEmpty();
    assertThat(module.requires()).noneMatch(required -> required.name().contains("junit"));
  }

  @Test
  void aModularProgramRunsWithoutJUnit() throws Exception {
    String app = folder.resolve("app").toString();
    String sources = "src/test/modular/";
    run("javac", "-p", MODULES, "-d", app, sources + "module-info.java", sources + "app/Main.java");

    String printed =
        run("java", "-p", path(MODULES, app), "-cp", SHARK, "-m", "app/app.Main", "sample.hprof");

    assertThat(printed)
        .startsWith("in module dev.heapql")
        .contains("Activity#mDestroyed is true", ".png", "static Main.FORGOTTEN");
  }

  @Test
  void theLibraryRunsBesideAnotherAntlr() throws Exception {
    assertThat(Path.of(OLD_ANTLR)).exists();
    String classPath = path(OLD_ANTLR, MODULES, SHARK, "target/classes");

    String printed = run("java", "-cp", classPath, Embedding.class.getName(), "sample.hprof");

    assertThat(printed).contains("PAID: 9").doesNotContain("ANTLR");
  }

  @Test
  void thePublishedPomBringsNoAntlr() throws IOException {
    assertThat(Files.readString(Path.of("../grammar/dependency-reduced-pom.xml")))
        .contains("<artifactId>heapql-grammar</artifactId>")
        .doesNotContain("<artifactId>antlr4-runtime</artifactId>");
  }

  /** Runs a program of the JDK, which must succeed, and gives all that it printed. */
  private String run(String tool, String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.add(0, Path.of(System.getProperty("java.home"), "bin", tool).toString());
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("HEAPQL_CACHE_DIR", folder.resolve("cache").toString());
    Process process = builder.start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(printed).isZero();
    return printed;
  }

  /** The jars of this test's class path whose names start in one of these ways, as a path. */
  private static String jars(String... prefixes) {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(jar -> Stream.of(prefixes).anyMatch(new File(jar).getName()::startsWith))
        .collect(joining(File.pathSeparator));
  }

  private static String path(String... entries) {
    return String.join(File.pathSeparator, entries);
  }
}
