package dev.heapql.cli;

import dev.heapql.cli.text.Resources;

/** What {@code --help} and {@code --version} print. */
final class Usage {
  private static final String SYNOPSIS =
      """
      HeapQL answers queries over Android and JVM heap dumps.

      Usage:
        heapql DUMP                        Open the shell; with piped input, run it.
        heapql DUMP... -e QUERY | -f FILE  Run queries or a script on each dump.
        heapql FOLDER -e 'each(QUERY)'     Query all the dumps under a folder as one.
        heapql - -e QUERY                  Read the dump from standard input.
        heapql DUMP --report out.html      Write a report to share.
        heapql --pid PID | --adb PACKAGE   Capture a dump, then go on as above.
      %s
      Examples:
        heapql app.hprof -e 'paths to instances(Activity where destroyed)'
        heapql app.hprof -e 'histogram() limit 20' --format csv
      """;

  private static final String EXIT_CODES =
      """

      Exit codes: 0 fine, 1 an assertion failed, 2 a wrong query or call,
      3 an input that cannot be read. JAVA_OPTS reaches the JVM.
      """;

  private Usage() {}

  static String help() {
    StringBuilder help = new StringBuilder(SYNOPSIS.formatted(subcommands()));
    Flag.Group group = null;
    for (Flag flag : Flag.values()) {
      if (flag.group != group) {
        group = flag.group;
        help.append('\n').append(group.title).append(":\n");
      }
      String spelling = (flag.letter.isEmpty() ? "" : "-" + flag.letter + ", ") + flag;
      help.append(String.format("  %-24s %s\n", spelling + " " + flag.value, flag.summary));
    }
    return help.append(EXIT_CODES).toString();
  }

  private static String subcommands() {
    StringBuilder lines = new StringBuilder();
    for (Subcommand each : Subcommand.values()) {
      lines.append(String.format("  heapql %-27s %s\n", each + " " + each.operands, each.summary));
    }
    return lines.toString();
  }

  static String version() {
    return Resources.read(Usage.class, "version.txt").strip();
  }
}
