package dev.heapql.benchmarks;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One thing to time. {@code targets.txt} explains the parts. */
record BenchmarkCase(
    String name,
    List<String> dumps,
    Mode mode,
    List<Target> targets,
    List<String> options,
    String query,
    Expectation expectation) {

  /** How a case is run. */
  enum Mode {
    COLD,
    SAMPLED,
    INDEXED,
    COMPLETION,
    SHARK_OPEN,
    SHARK_PATH,
    SHARK_LEAKS,
    EXPORT,
    JS_TABLE,
    LIBRARY_ROWS,
    LIBRARY_BATCHES,
    LIBRARY,
    CLI,
    REPL,
    JS;

    /** The ways in that a warm case is timed by. */
    static final Set<Mode> WARM = Set.of(LIBRARY, CLI, REPL, JS);

    static Mode parse(String label) {
      return valueOf(label.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    boolean isShark() {
      return this == SHARK_OPEN || this == SHARK_PATH || this == SHARK_LEAKS;
    }

    boolean needsIndex() {
      return !isShark() && this != COLD && this != SAMPLED;
    }

    /** Whether the process reports the time, which then leaves its start out. */
    boolean timesItself() {
      return needsIndex() && this != INDEXED;
    }

    /** Whether the process warms up by running the query before the run that counts. */
    boolean repeats() {
      return WARM.contains(this) || this == COMPLETION;
    }

    boolean printsEachRun() {
      return this == CLI || this == REPL;
    }

    boolean isInTerminal() {
      return this == REPL || this == EXPORT;
    }
  }

  /**
   * At most {@code factor} seconds, percent of serial work, or times the time of the case named
   * {@code unit}.
   *
   * @param dumps those that it is for, named as a case names them
   */
  record Target(List<String> dumps, double factor, String unit) {
    static final String SECONDS = "s";
    static final String SERIAL_PERCENT = "%";

    /** From {@code [DUMPS:] NUMBER UNIT}. */
    static Target parse(String text) {
      int colon = text.indexOf(':');
      List<String> dumps = colon < 0 ? List.of("all") : words(text.substring(0, colon).strip());
      List<String> limit = words(text.substring(colon + 1).strip());
      if (limit.size() != 2) {
        throw new IllegalArgumentException("a target is a number and a unit: " + text);
      }
      return new Target(dumps, Double.parseDouble(limit.get(0)), limit.get(1));
    }

    /** The target, and whether a time of so many of its units meets it. */
    String verdict(double units) {
      return this + (units <= factor ? ", met" : ", **missed**");
    }

    @Override
    public String toString() {
      return BigDecimal.valueOf(factor).stripTrailingZeros().toPlainString() + " " + unit;
    }
  }

  /** The yardstick, which runs in every round. */
  static final BenchmarkCase S =
      new BenchmarkCase(
          "S", List.of("all"), Mode.SHARK_OPEN, List.of(), List.of(), "", Expectation.NONE);

  private static final int COLUMNS = 6;
  private static final Pattern CASE_START = Pattern.compile("\\n(?! )");
  private static final Pattern CONTINUATION = Pattern.compile("\\n {3,}");

  /** The cases of a table, with each warm one once for each way in. */
  static List<BenchmarkCase> parseAll(String table) {
    String content =
        table
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .collect(Collectors.joining("\n"));
    return CASE_START
        .splitAsStream(CONTINUATION.matcher(content).replaceAll(" "))
        .flatMap(text -> parse(text.lines().toList()))
        .toList();
  }

  boolean appliesTo(BenchmarkDump dump) {
    return dump.isAmong(dumps);
  }

  /** The first of its targets that is for this dump. */
  @Nullable Target targetOn(BenchmarkDump dump) {
    return targets.stream().filter(each -> dump.isAmong(each.dumps())).findFirst().orElse(null);
  }

  /** Whether the library can do just what the command line does in this case. */
  boolean suitsLibrary() {
    return (mode == Mode.COLD || mode == Mode.CLI) && options.isEmpty();
  }

  /** The format of what the case prints. */
  String format() {
    if (mode.isShark() || query.isEmpty()) {
      return "text";
    }
    int flag = options.indexOf("--format");
    return flag < 0 ? "csv" : options.get(flag + 1);
  }

  private static Stream<BenchmarkCase> parse(List<String> lines) {
    String line = lines.get(0);
    List<String> cells = Stream.of(line.split("\\|", COLUMNS)).map(String::strip).toList();
    if (cells.size() < COLUMNS) {
      throw new IllegalArgumentException("a case has " + COLUMNS + " columns: " + line);
    }
    List<Target> targets =
        Stream.of(cells.get(3).split(","))
            .filter(text -> !text.isEmpty())
            .map(Target::parse)
            .toList();
    List<String> options = words(cells.get(4));
    Expectation expectation = Expectation.parse(lines.subList(1, lines.size()));
    List<String> dumps = words(cells.get(1));
    return modes(cells.get(2), options)
        .map(
            mode ->
                new BenchmarkCase(
                    cells.get(0), dumps, mode, targets, options, cells.get(5), expectation));
  }

  private static Stream<Mode> modes(String labels, List<String> options) {
    if (!labels.equals("warm")) {
      return words(labels).stream().map(Mode::parse);
    }
    return options.isEmpty() ? Mode.WARM.stream().sorted() : Stream.of(Mode.CLI);
  }

  private static List<String> words(String cell) {
    return cell.isEmpty() ? List.of() : List.of(cell.split(" +"));
  }
}
