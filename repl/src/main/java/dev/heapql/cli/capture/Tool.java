package dev.heapql.cli.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.StdIo;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A program that is run to its end, with no shell in between. */
record Tool(Path executable) {
  /** What a run of the program printed, on either stream, and whether it ended with code 0. */
  record Reply(boolean succeeded, String text) {
    /** The line that best says what went wrong. */
    String complaint() {
      List<String> lines = text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
      return lines.stream()
          .filter(line -> line.matches("(?i).*(exception:|error|failed|unable).*"))
          .findFirst()
          .orElse(lines.isEmpty() ? "it gave no reason" : lines.get(lines.size() - 1));
    }
  }

  /** Looks in each folder in turn. */
  static Optional<Tool> find(String name, List<Path> folders) {
    return folders.stream()
        .flatMap(folder -> Stream.of(folder.resolve(name), folder.resolve(name + ".exe")))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst()
        .map(Tool::new);
  }

  /** The folders on the PATH. */
  static List<Path> searchPath(StdIo io) {
    return io.variable("PATH").stream()
        .flatMap(path -> Arrays.stream(path.split(File.pathSeparator)))
        .filter(folder -> !folder.isEmpty())
        .map(Path::of)
        .toList();
  }

  Reply run(String... arguments) {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.add(0, executable.toString());
    try {
      Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
      process.getOutputStream().close();
      String text = new String(process.getInputStream().readAllBytes(), UTF_8);
      return new Reply(process.onExit().join().exitValue() == 0, text);
    } catch (IOException e) {
      throw Failure.cannot("run " + executable, e);
    }
  }
}
