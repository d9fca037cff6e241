package dev.heapql.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.heapql.cli.run.Terminals;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Dumps real JVMs: of this JDK, and of those that JAVA_8_HOME and JAVA_25_HOME name. */
@DisabledOnOs(OS.WINDOWS)
class JvmCaptureTest {
  private static final String THIS_JDK = System.getProperty("java.home");

  /** Holds a known object, and echoes its input to show that it lives. */
  private static final String TARGET =
      """
      public class Target {
        static final Target KEPT = new Target();
        final int answer = Integer.parseInt("42");

        public static void main(String[] arguments) throws java.io.IOException {
          for (int next = System.in.read(); next >= 0; next = System.in.read()) {
            System.err.write(next);
            System.err.flush();
          }
        }
      }
      """;

  private static final List<String> AS_NOBODY =
      List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups");
  private static final List<String> WITH_PRIVATE_TMP =
      List.of(
          "unshare",
          "--mount",
          "sh",
          "-c",
          "mount -t tmpfs none /tmp && cp Target.class /tmp && cd /tmp && exec \"$@\"",
          "sh");

  @TempDir static Path classes;
  @TempDir Path folder;
  private Process target;

  @BeforeAll
  static void compileTarget() throws IOException {
    Path source = Files.writeString(classes.resolve("Target.java"), TARGET);
    ToolProvider.getSystemJavaCompiler()
        .run(null, null, null, "--release", "8", "-Xlint:-options", source.toString());
    for (Path path : List.of(classes, classes.resolve("Target.class"))) {
      Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwxr-xr-x"));
    }
  }

  static Stream<String> jdks() {
    return Stream.of(THIS_JDK, System.getenv("JAVA_8_HOME"), System.getenv("JAVA_25_HOME"))
        .filter(Objects::nonNull)
        .distinct();
  }

  /** The end of its input lets a JVM exit in good order, and remove its socket. */
  @AfterEach
  void endTarget() throws IOException {
    if (target != null) {
      target.getOutputStream().close();
      target.onExit().join();
    }
  }

  @ParameterizedTest
  @MethodSource("jdks")
  void dumpsAndSaves(String jdk) throws IOException {
    startJvm(List.of(), jdk);
    Path saved = folder.resolve("it's a=b.hprof");

    assertDumps("--save=" + saved);

    assertThat(folder.toFile().listFiles()).containsExactly(saved.toFile());
    assertThat(
            Run.of(saved.toString(), "--alignment=256", "-e", "select shallow from Target")
                .output())
        .contains("256 B");
  }

  @ParameterizedTest
  @MethodSource("jdks")
  @EnabledOnOs(OS.LINUX)
  void dumpsAJvmWithoutSignalHandlersOnlyWhileItHasItsSocket(String jdk) throws IOException {
    startJvm(List.of(), jdk, "-Xrs");
    assertDumps();

    Files.delete(Path.of("/tmp/.java_pid" + target.pid()));

    assertRefused(target.pid(), "would die of the signal");
  }

  @Test
  void refusesAJvmThatForbidsAttaching() throws IOException {
    startJvm(List.of(), THIS_JDK, "-XX:+DisableAttachMechanism", "-Xrs");

    assertRefused(target.pid(), "DisableAttachMechanism");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void refusesTheIdOfAThread() throws IOException {
    startJvm(List.of(), THIS_JDK);
    long thread =
        Stream.of(new File("/proc/" + target.pid() + "/task").list())
            .mapToLong(Long::parseLong)
            .filter(id -> id != target.pid())
            .min()
            .orElseThrow();

    assertRefused(thread, "is a thread of process " + target.pid());
  }

  @Test
  void refusesAProgramThatIsNoJvmThoughItHandlesTheSignal() throws IOException {
    start(List.of("sh", "-c", "trap exit QUIT; while read -r _; do echo >&2; done"));

    assertRefused(target.pid(), "is not a JVM");
  }

  /** To kill(1) and to jcmd, this id means many processes. */
  @Test
  void refusesProcessZero() {
    assertThat(Run.of("--pid=0", "-e", "1").error(3)).contains("there is no process 0");
  }

  @ParameterizedTest
  @MethodSource("jdks")
  void rootDumpsAnotherUsersJvm(String jdk) throws IOException {
    startJvm(AS_NOBODY, jdk);
    Path saved = folder.resolve("saved.hprof");

    assertDumps("--save=" + saved);

    assertThat(Files.getOwner(saved)).isEqualTo(Files.getOwner(folder));
  }

  @ParameterizedTest
  @MethodSource("jdks")
  void rootDumpsAJvmWithAPrivateTmp(String jdk) throws IOException {
    startJvm(WITH_PRIVATE_TMP, jdk, "-Xrs");

    assertDumps();
  }

  @ParameterizedTest
  @MethodSource("jdks")
  void rootDumpsAServiceThatHasBoth(String jdk) throws IOException {
    startJvm(Stream.concat(WITH_PRIVATE_TMP.stream(), AS_NOBODY.stream()).toList(), jdk);

    assertDumps();
  }

  private void assertDumps(String... flags) throws IOException {
    List<String> arguments = new ArrayList<>(List.of(flags));
    arguments.addAll(
        List.of("--pid=" + target.pid(), "--format=csv", "-e", "select answer from Target"));

    Run run = Run.with("", Terminals.NONE, System.getenv(), arguments.toArray(String[]::new));

    assertThat(run.output()).isEqualTo("answer\n42\n");
    assertTargetAnswers();
  }

  private void assertRefused(long pid, String reason) throws IOException {
    assertThat(Run.of("--pid=" + pid, "-e", "1").error(3)).contains(reason);
    assertTargetAnswers();
  }

  private void assertTargetAnswers() throws IOException {
    target.getOutputStream().write('\n');
    target.getOutputStream().flush();
    assertThat(target.getErrorStream().read()).isEqualTo('\n');
  }

  private void startJvm(List<String> wrapper, String jdk, String... options) throws IOException {
    List<String> command = new ArrayList<>(wrapper);
    command.add(Path.of(jdk, "bin", "java").toString());
    if (!wrapper.isEmpty()) {
      assumeTrue(
          works(Stream.concat(command.stream(), Stream.of("-version")).toList()),
          "this takes root on Linux, and a JDK that the other user can see");
    }
    command.addAll(List.of(options));
    command.addAll(List.of("-cp", ".", "Target"));
    start(command);
  }

  private void start(List<String> command) throws IOException {
    target = inClasses(command).start();
    assertTargetAnswers();
  }

  private static boolean works(List<String> command) {
    try {
      return inClasses(command).start().onExit().join().exitValue() == 0;
    } catch (IOException notInstalled) {
      return false;
    }
  }

  private static ProcessBuilder inClasses(List<String> command) {
    ProcessBuilder builder = new ProcessBuilder(command).directory(classes.toFile());
    builder.environment().keySet().retainAll(List.of("PATH"));
    return builder.redirectOutput(ProcessBuilder.Redirect.DISCARD);
  }
}
