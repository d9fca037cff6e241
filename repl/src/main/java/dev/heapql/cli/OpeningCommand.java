package dev.heapql.cli;

import dev.heapql.cli.run.StdIo;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A command that reads the same dump in the same way. It is shared, so it names no folder. */
final class OpeningCommand {
  private OpeningCommand() {}

  static List<String> words(ParsedArguments arguments, StdIo io) {
    List<String> words = new ArrayList<>(List.of("heapql"));
    Stream.concat(arguments.operands().stream(), arguments.text(Flag.SAVE).stream())
        .forEach(dump -> words.add(withoutFolder(dump)));
    boolean isCaptured =
        arguments.has(Flag.PID) || arguments.has(Flag.ADB) || arguments.readsDumpFromInput();
    if (isCaptured && !arguments.has(Flag.SAVE)) {
      words.add("DUMP");
    }
    arguments
        .startupFile(io)
        .ifPresent(
            file -> words.addAll(List.of(Flag.RULES.toString(), withoutFolder(file.toString()))));
    List<Flag> flags = new ArrayList<>(List.of(Flag.RULES, Flag.EXTENSION, Flag.ACCEPTED));
    flags.addAll(Flag.Group.READ.flags());
    flags.stream().filter(arguments::has).forEach(flag -> words.addAll(repeat(flag, arguments)));
    return words;
  }

  private static List<String> repeat(Flag flag, ParsedArguments arguments) {
    if (flag.value.isEmpty()) {
      return List.of(flag.toString());
    }
    return arguments.values(flag).stream()
        .flatMap(
            value -> Stream.of(flag.toString(), flag.takesFile() ? withoutFolder(value) : value))
        .toList();
  }

  private static String withoutFolder(String file) {
    return new File(file).getName();
  }
}
