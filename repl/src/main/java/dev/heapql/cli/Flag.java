package dev.heapql.cli;

import dev.heapql.cli.format.Format;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.commons.cli.Option;

/** The flags. The parser, {@code --help} and shell completion all read this one list. */
enum Flag {
  EXECUTE(Group.RUN, "e", "QUERY", "Run statements. Repeatable, in order with -f."),
  FILE(Group.RUN, "f", "FILE", "Run a .heapql or .js file; - is standard input."),
  PARAM(Group.RUN, "NAME=VALUE", "Give $NAME a value. Repeatable."),
  TIMEOUT(Group.RUN, "DURATION", "Stop a statement or script after, say, 30s."),
  RULES(Group.RUN, "FILE", "Use the definitions in a rule file. Repeatable."),
  NO_STARTUP_FILE(Group.RUN, "", "Ignore ~/.config/heapql/rules.heapql."),
  EXTENSION(Group.RUN, "FILE", "Load the extensions in a jar. Repeatable."),
  ALLOW_HOST_ACCESS(Group.RUN, "", "Let scripts use Java, files and the network."),

  FORMAT(Group.OUTPUT, "FORMAT", String.join(", ", Format.names()) + "."),
  TIMING(Group.OUTPUT, "", "Print the time after each statement."),
  JUNIT(Group.OUTPUT, "FILE", "Write the assertions as a JUnit XML report."),

  REPORT(Group.OUTPUT, "FILE", "Write a report to share, as one HTML page."),
  GCLOG(Group.OUTPUT, "FILE", "Add a chart of this GC log to the report."),
  REPORT_STRINGS(Group.OUTPUT, "", "Let --report and --junit quote the heap."),
  EXPORT_BITMAPS(Group.OUTPUT, "DIR", "Write the pictures of the bitmaps as PNG files."),

  PORT(Group.SERVE, "N", "The port of heapql serve. Default: a free one."),
  STRINGS(Group.SERVE, "", "Let heapql mcp show the heap's text."),

  ACCEPTED(Group.GATE, "FILE", "The leaks that are accepted, for leaks()."),
  ACCEPT(Group.GATE, "", "Bring that file up to date with the dumps."),

  PID(Group.CAPTURE, "PID", "Dump a JVM on this machine."),
  ADB(Group.CAPTURE, "PACKAGE", "Dump an app on an Android device."),
  BITMAPS(Group.CAPTURE, "", "With --adb, take the pixels of bitmaps too."),
  SAVE(Group.CAPTURE, "FILE", "Keep the captured dump."),

  APP(Group.READ, "PACKAGES", "The application's own code. Default: inferred."),
  MAPPING(Group.READ, "FILE", "Restore names from an R8 or ProGuard mapping."),
  BASELINE(Group.READ, "DUMP", "An earlier dump, for growth() and baseline()."),
  BASELINE_MAPPING(Group.READ, "FILE", "The baseline's mapping, if it has its own."),
  SNAPSHOT(Group.READ, "N", "Which of the dumps in one file. Default: the last."),
  UNREACHABLE(Group.READ, "", "Include the objects that no root reaches."),
  LIKE_MAT(Group.READ, "", "Give Eclipse MAT's sizes and dominators."),
  HEADER_BYTES(Group.READ, "N", "Override the size of an object's header."),
  REFERENCE_BYTES(Group.READ, "N", "Override the size of a reference."),
  ALIGNMENT(Group.READ, "N", "Override the alignment of objects."),

  CACHE_DIR(Group.OTHER, "DIR", "Where to keep indexes."),
  THREADS(Group.OTHER, "N", "The most threads to use. Default: one per core."),
  HELP(Group.OTHER, "h", "", "Print this help."),
  VERSION(Group.OTHER, "", "Print the version.");

  /** The sections of the help. */
  enum Group {
    RUN("What to run"),
    OUTPUT("Output"),
    SERVE("Serving"),
    GATE("A leak gate"),
    CAPTURE("Capturing a dump"),
    READ("Reading the dump"),
    OTHER("Other");

    final String title;

    Group(String title) {
      this.title = title;
    }

    List<Flag> flags() {
      return Arrays.stream(Flag.values()).filter(flag -> flag.group == this).toList();
    }
  }

  final Group group;

  /** The one-letter form, or empty. */
  final String letter;

  /** What the value is called, or empty if there is none. */
  final String value;

  final String summary;

  Flag(Group group, String value, String summary) {
    this(group, "", value, summary);
  }

  Flag(Group group, String letter, String value, String summary) {
    this.group = group;
    this.letter = letter;
    this.value = value;
    this.summary = summary;
  }

  String longName() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  boolean takesFile() {
    return value.equals("FILE") || value.equals("DUMP") || value.equals("DIR");
  }

  Option toOption() {
    return new Option(letter.isEmpty() ? null : letter, longName(), !value.isEmpty(), summary);
  }

  @Override
  public String toString() {
    return "--" + longName();
  }
}
