package dev.heapql.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.heapql.benchmarks.Case.Mode;
import dev.heapql.benchmarks.workload.Workload;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/** What one run of the benchmarks is to do. */
record Plan(
    Path root,
    Path folder,
    List<Dump> dumps,
    List<Case> cases,
    double scale,
    int repeats,
    int warmUps,
    Duration timeout,
    boolean ranked) {

  static final String USAGE =
      """
      usage: benchmarks/run FOLDER [OPTION...]

      Writes any missing dumps into FOLDER, times HeapQL beside Shark on each, and prints Markdown.

        --dumps A,B     orders, lists, javac, arrays, zgc, tangles, sample, or NAME=FILE
                        Default: all of those; orders alone with --sweep
        --cases REGEX   only the cases with a match in their name
        --sweep         time every source, operator, format and analysis, and rank them
        --table FILE    time the cases in this file, written as targets.txt is
        --via A,B       the ways in for warm cases: library, cli, js. Default: all; cli with --sweep
        --scale N       the size of the workloads. Default: 1; orders at 10 has 11 GB
        --repeats N     rounds to take the median of; 0 only writes dumps. Default: 3; 1 with --sweep
        --warm-ups N    runs of a warm case before the one that counts. Default: 2
        --timeout N     seconds before a process is stopped. Default: 300
      """;

  static Plan parse(Path root, String... arguments) throws ParseException, IOException {
    Options options = new Options().addOption(null, "sweep", false, "");
    Stream.of("dumps", "cases", "table", "via", "scale", "repeats", "warm-ups", "timeout")
        .forEach(name -> options.addOption(null, name, true, ""));
    CommandLine line = new DefaultParser().parse(options, arguments);
    if (line.getArgList().size() != 1) {
      throw new IllegalArgumentException("name one folder for the dumps");
    }
    Path folder = Path.of(line.getArgList().get(0)).toAbsolutePath();
    boolean sweep = line.hasOption("sweep");
    double scale = Double.parseDouble(line.getOptionValue("scale", "1"));
    String everyDump =
        Stream.of(Workload.values())
            .map(Workload::label)
            .collect(Collectors.joining(",", "", ",sample"));
    List<Dump> dumps =
        split(line.getOptionValue("dumps", sweep ? "orders" : everyDump))
            .map(dump -> Dump.parse(dump, folder, scale, root))
            .toList();
    List<Case> cases = selectCases(line, sweep);
    if (cases.stream().noneMatch(each -> dumps.stream().anyMatch(each::appliesTo))) {
      throw new IllegalArgumentException("none of the chosen cases runs on the chosen dumps");
    }
    return new Plan(
        root,
        folder,
        dumps,
        cases,
        scale,
        Integer.parseInt(line.getOptionValue("repeats", sweep ? "1" : "3")),
        Integer.parseInt(line.getOptionValue("warm-ups", "2")),
        Duration.ofSeconds(Long.parseLong(line.getOptionValue("timeout", "300"))),
        sweep);
  }

  static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(Plan.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  private static List<Case> selectCases(CommandLine line, boolean sweep) throws IOException {
    String table =
        line.hasOption("table")
            ? Files.readString(Path.of(line.getOptionValue("table")))
            : resource(sweep ? "sweep.txt" : "targets.txt");
    Predicate<String> named = Pattern.compile(line.getOptionValue("cases", "")).asPredicate();
    List<Mode> ways =
        split(line.getOptionValue("via", sweep ? "cli" : "library,cli,js"))
            .map(Mode::parse)
            .toList();
    return Case.parseAll(table).stream()
        .filter(each -> named.test(each.name()))
        .filter(each -> !Mode.WARM.contains(each.mode()) || ways.contains(each.mode()))
        .toList();
  }

  private static Stream<String> split(String list) {
    return Stream.of(list.split(","));
  }
}
