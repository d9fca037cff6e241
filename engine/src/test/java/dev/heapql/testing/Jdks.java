package dev.heapql.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds installed JDKs: the running one, those named by {@code JAVA_25_HOME} and the like, and its
 * siblings.
 */
public final class Jdks {
  /** An installed JDK. */
  public record Jdk(int feature, Path home) {
    /** A program of this JDK, such as {@code jcmd}. */
    public Path tool(String name) {
      return home.resolve("bin").resolve(name);
    }

    /** The command that runs a main class of the tests in this JDK. */
    public List<String> command(List<String> jvmOptions, Class<?> main, String... arguments) {
      return command(jvmOptions, System.getProperty("java.class.path"), main.getName(), arguments);
    }

    private List<String> command(
        List<String> jvmOptions, String classPath, String main, String... arguments) {
      List<String> command = new ArrayList<>(List.of(tool("java").toString()));
      command.addAll(jvmOptions);
      command.addAll(List.of("-cp", classPath, main));
      command.addAll(List.of(arguments));
      return command;
    }

    /** Runs {@link #command} to its end and gives its output. Fails if the program does. */
    public String run(List<String> jvmOptions, Class<?> main, String... arguments) {
      return run(command(jvmOptions, main, arguments), main.getName());
    }

    /** The same for classes in a folder, which may be compiled for an older JDK than the tests. */
    public String run(List<String> jvmOptions, Path classes, String main, String... arguments) {
      return run(command(jvmOptions, classes.toString(), main, arguments), main);
    }

    private static String run(List<String> command, String main) {
      try {
        Path output = Files.createTempFile("heapql-child", ".txt");
        Process child =
            new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
          boolean succeeded = child.waitFor(2, TimeUnit.MINUTES) && child.exitValue() == 0;
          String text = new String(Files.readAllBytes(output), StandardCharsets.UTF_8);
          assertThat(succeeded).withFailMessage("%s failed or hung:%n%s", main, text).isTrue();
          return text;
        } finally {
          child.destroyForcibly();
          Files.delete(output);
        }
      } catch (IOException | InterruptedException e) {
        throw new IllegalStateException("could not run " + main, e);
      }
    }

    @Override
    public String toString() {
      return "JDK " + feature;
    }
  }

  private Jdks() {}

  /** The JDK that runs the tests. */
  public static Jdk current() {
    return new Jdk(Runtime.version().feature(), Path.of(System.getProperty("java.home")));
  }

  /** A JDK of this feature version. Skips the test if none is installed. */
  public static Jdk require(int feature) {
    return find(feature).orElseGet(() -> abort("JDK " + feature + " is not installed"));
  }

  /** A JDK of this feature version, if one is installed. */
  public static Optional<Jdk> find(int feature) {
    if (current().feature() == feature) {
      return Optional.of(current());
    }
    // Not every build has the file that tells its version.
    String named = System.getenv("JAVA_" + feature + "_HOME");
    if (named != null) {
      return Optional.of(new Jdk(feature, Path.of(named)));
    }
    try (Stream<Path> siblings = Files.list(current().home().getParent())) {
      return siblings
          .sorted()
          .filter(home -> featureOf(home) == feature)
          .map(home -> new Jdk(feature, home))
          .findFirst();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The feature version in a folder's {@code release} file, or 0 if it is no JDK. */
  private static int featureOf(Path home) {
    Properties release = new Properties();
    try (Reader reader = Files.newBufferedReader(home.resolve("release"))) {
      release.load(reader);
    } catch (IOException notAJdk) {
      return 0;
    }
    Matcher version =
        Pattern.compile("\"(?:1\\.)?(\\d+)").matcher(release.getProperty("JAVA_VERSION", ""));
    return version.lookingAt() ? Integer.parseInt(version.group(1)) : 0;
  }
}
