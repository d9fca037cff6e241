package dev.heapql.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The built distribution, copied elsewhere. The tests share one copy, because the first run of each
 * makes an archive of classes.
 */
final class Installation {
  private static final Path IMAGE = Path.of("target/image/heapql/heapql");
  private static Installation shared;

  final Path home;

  private Installation(Path home) {
    this.home = home;
  }

  static synchronized Installation shared() throws IOException {
    if (shared == null) {
      Path folder = Path.of("target/installed").toAbsolutePath();
      new ProcessBuilder("rm", "-rf", folder.toString()).start().onExit().join();
      shared = copyTo(folder, file -> true);
    }
    return shared;
  }

  /** Installs the files that pass the filter. */
  static Installation copyTo(Path folder, Predicate<Path> wanted) throws IOException {
    Path home = folder.resolve("heapql");
    try (Stream<Path> files = Files.walk(IMAGE)) {
      for (Path file :
          files.filter(Files::isRegularFile).map(IMAGE::relativize).filter(wanted).toList()) {
        Files.createDirectories(home.resolve(file).getParent());
        Files.copy(IMAGE.resolve(file), home.resolve(file), StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
    return new Installation(home);
  }

  /** A process that starts in the installation, finds it on the PATH, and has a home of its own. */
  ProcessBuilder process(String... command) {
    ProcessBuilder builder = new ProcessBuilder(command).directory(home.toFile());
    Map<String, String> environment = builder.environment();
    String path = home.resolve("bin") + ":" + environment.get("PATH");
    environment.clear();
    environment.put("PATH", path);
    environment.put("HOME", home.getParent().toString());
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    return builder;
  }

  /** Runs a shell script. It is passed as a file, so the locale of this JVM cannot garble it. */
  Run sh(String script) throws IOException {
    Path file = Files.writeString(Files.createTempFile(home.getParent(), "test", ".sh"), script);
    Path err = Files.createTempFile(home.getParent(), "test", ".err");
    Process process = process("bash", "-e", file.toString()).redirectError(err.toFile()).start();
    process.getOutputStream().close();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Run(process.onExit().join().exitValue(), out, Files.readString(err));
  }
}
