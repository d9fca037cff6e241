package dev.heapql.cli.shell;

import dev.heapql.cli.completion.Completions;
import dev.heapql.cli.completion.Completions.Choice;
import dev.heapql.cli.text.Safe;
import java.io.File;
import java.util.Arrays;
import java.util.stream.Stream;

/** Completes the names of files. */
final class FileNames {
  private FileNames() {}

  static Completions complete(String typed) {
    int start = Math.max(typed.lastIndexOf('/'), typed.lastIndexOf(File.separatorChar)) + 1;
    String beginning = typed.substring(start);
    File[] files =
        ShellCommands.path(start == 0 ? "." : typed.substring(0, start)).toFile().listFiles();
    Stream<Choice> choices =
        (files == null ? Stream.<File>empty() : Arrays.stream(files))
            .filter(file -> beginning.startsWith(".") || !file.getName().startsWith("."))
            .filter(file -> Completions.begins(file.getName(), beginning))
            .sorted()
            .map(file -> Choice.name(Safe.line(file.getName()) + (file.isDirectory() ? "/" : "")));
    return new Completions(start, choices.toList());
  }
}
