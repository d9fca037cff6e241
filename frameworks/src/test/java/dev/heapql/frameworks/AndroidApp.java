package dev.heapql.frameworks;

import com.example.support.Dumps;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/**
 * The app in {@code src/test/android}, built as Android's tools would and run by Robolectric. Maven
 * does not compile it, as it knows neither Kotlin nor Android's archives.
 */
final class AndroidApp {
  private static final Path SOURCES = Path.of("src", "test", "android").toAbsolutePath();
  private static final Path SUPPORT = Path.of("target", "test-classes").toAbsolutePath();
  private static final Path JDK = Path.of(System.getProperty("java.home"), "bin");
  private static final String KOTLIN = "2.2.21";
  private static final String FRAMEWORK =
      "org.robolectric:android-all-instrumented:15-robolectric-12650502-i7";
  private static final String API = "org.robolectric:android-all:15-robolectric-12650502";
  private static final List<String> LIBRARIES =
      List.of(
          "androidx.activity:activity:1.8.1:aar",
          "androidx.arch.core:core-common:2.2.0:jar",
          "androidx.arch.core:core-runtime:2.2.0:aar",
          "androidx.collection:collection-jvm:1.5.0:jar",
          "androidx.compose.runtime:runtime-desktop:1.10.0:jar",
          "androidx.core:core-ktx:1.2.0:aar",
          "androidx.core:core:1.8.0:aar",
          "androidx.fragment:fragment:1.8.5:aar",
          "androidx.lifecycle:lifecycle-common-jvm:2.8.7:jar",
          "androidx.lifecycle:lifecycle-livedata-core:2.8.7:aar",
          "androidx.lifecycle:lifecycle-runtime-android:2.8.7:aar",
          "androidx.lifecycle:lifecycle-viewmodel-android:2.8.7:aar",
          "androidx.lifecycle:lifecycle-viewmodel-savedstate:2.8.7:aar",
          "androidx.loader:loader:1.0.0:aar",
          "androidx.savedstate:savedstate:1.2.1:aar",
          "com.google.dagger:dagger:2.56.2",
          "com.squareup.okhttp3:okhttp:4.12.0",
          "io.reactivex.rxjava3:rxjava:3.1.10",
          "junit:junit:4.13.2",
          "org.greenrobot:eventbus-java:3.3.1",
          "org.greenrobot:eventbus:3.3.1:aar",
          "org.jetbrains.kotlin:kotlin-stdlib:" + KOTLIN,
          "org.jetbrains.kotlinx:kotlinx-coroutines-android:1.10.2",
          "org.robolectric:robolectric:4.14.1");
  private static final Pattern PACKAGE = Pattern.compile("package=\"([^\"]+)\"");

  /** Resource ids of an app start here. */
  private static final int FIRST_ID = 0x7f010000;

  private final Path folder;
  private final Path classes;
  private final Path framework;
  private final List<String> classpath = new ArrayList<>();
  private final Map<String, Integer> ids = new HashMap<>();

  /** Builds it in an empty folder. */
  AndroidApp(Path folder) throws IOException {
    this.folder = folder;
    this.classes = Files.createDirectories(folder.resolve("classes"));
    this.framework = Path.of(Libraries.classpathOf(List.of(FRAMEWORK)));
    classpath.add(classes.toString());
    for (String library : Libraries.classpathOf(LIBRARIES).split(File.pathSeparator, -1)) {
      classpath.add(library.endsWith(".aar") ? unpack(Path.of(library)).toString() : library);
    }
    classpath.addAll(List.of(Libraries.classpathOf(List.of(API)), SUPPORT.toString()));
    compileJava();
    compileKotlin();
  }

  /** Plays the cases that are nested in some classes, and gives the dump that they leave. */
  Path play(String name, String... caseHolders) throws IOException {
    Path dump = Files.createDirectories(folder.resolve(name)).resolve("app.hprof");
    Processes.run(
        List.of(
            JDK.resolve("java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-D" + Dumps.FILE_PROPERTY + "=" + dump,
            "-Dcases=" + String.join(",", caseHolders),
            "-Drobolectric.offline=true",
            "-Drobolectric.dependency.dir=" + framework.getParent(),
            "-cp",
            String.join(File.pathSeparator, classpath),
            "org.junit.runner.JUnitCore",
            "com.example.app.Player"),
        dump.resolveSibling("app.log"),
        dump);
    return dump;
  }

  /** Gives an archive's jar, and writes the class by which that knows its resource ids. */
  private Path unpack(Path archive) throws IOException {
    Path unpacked = Files.createDirectories(folder.resolve(archive.getFileName().toString()));
    try (ZipFile zip = new ZipFile(archive.toFile())) {
      Matcher manifest = PACKAGE.matcher(text(zip, "AndroidManifest.xml"));
      if (zip.getEntry("R.txt") != null && manifest.find()) {
        Files.writeString(
            unpacked.resolve("R.java"), idClass(manifest.group(1), text(zip, "R.txt")));
      }
      try (InputStream jar = zip.getInputStream(zip.getEntry("classes.jar"))) {
        Files.copy(jar, unpacked.resolve("classes.jar"));
      }
    }
    return unpacked.resolve("classes.jar");
  }

  private String idClass(String packageName, String symbols) {
    StringBuilder fields = new StringBuilder();
    for (String line : symbols.lines().filter(each -> each.startsWith("int id ")).toList()) {
      String name = line.split(" ", -1)[2];
      ids.putIfAbsent(name, FIRST_ID + ids.size());
      fields.append("public static int %s = %d;".formatted(name, ids.get(name)));
    }
    return "package %s; public class R { public static class id { %s } }"
        .formatted(packageName, fields);
  }

  private static String text(ZipFile zip, String entry) throws IOException {
    try (InputStream in = zip.getInputStream(zip.getEntry(entry))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  private void compileJava() throws IOException {
    List<String> command = new ArrayList<>();
    command.addAll(List.of(JDK.resolve("javac").toString(), "-proc:none", "-nowarn"));
    command.addAll(outputAndClasspath());
    command.addAll(files(SOURCES, ".java"));
    command.addAll(files(folder, ".java"));
    Processes.run(
        command, folder.resolve("javac.log"), classes.resolve("com/example/app/Player.class"));
  }

  private void compileKotlin() throws IOException {
    String compiler =
        Libraries.classpathOf(List.of("org.jetbrains.kotlin:kotlin-compiler-embeddable:" + KOTLIN));
    String compose =
        Libraries.classpathOf(
            List.of(
                "org.jetbrains.kotlin:kotlin-compose-compiler-plugin-embeddable:%s:jar"
                    .formatted(KOTLIN)));
    List<String> command = new ArrayList<>();
    command.addAll(
        List.of(JDK.resolve("java").toString(), "-XX:TieredStopAtLevel=1", "-cp", compiler));
    command.addAll(List.of("org.jetbrains.kotlin.cli.jvm.K2JVMCompiler", "-Xplugin=" + compose));
    command.addAll(List.of("-no-stdlib", "-no-reflect", "-jvm-target", "17"));
    command.addAll(outputAndClasspath());
    command.addAll(files(SOURCES, ".kt"));
    Processes.run(
        command,
        folder.resolve("kotlinc.log"),
        classes.resolve("com/example/app/libraries/Jetpack.class"));
  }

  private List<String> outputAndClasspath() {
    return List.of("-d", classes.toString(), "-cp", String.join(File.pathSeparator, classpath));
  }

  private static List<String> files(Path below, String extension) throws IOException {
    try (Stream<Path> all = Files.walk(below)) {
      return all.map(Path::toString).filter(name -> name.endsWith(extension)).toList();
    }
  }
}
