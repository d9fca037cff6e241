package dev.heapql.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.heapql.benchmarks.BenchmarkCase.Mode;
import dev.heapql.benchmarks.workload.Workload;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.OptionGroup;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/** What one run of the benchmarks is to do. */
record BenchmarkOptions(
    Path root,
    Path folder,
    List<HeapQlBuild> builds,
    List<BenchmarkDump> dumps,
    List<BenchmarkCase> cases,
    int repeats,
    int warmUps,
    Duration timeout,
    boolean ranked,
    boolean scaling,
    boolean besideDuckDb,
    Optional<Scenario> scenario) {

  static final String USAGE =
      """
      usage: benchmarks/run FOLDER [OPTION...]

      Writes any missing dumps into FOLDER, times HeapQL beside Shark on each, checks its answers,
      and prints Markdown.

      What to time, if not the cases that have a target:
        --duckdb        whole-heap queries beside DuckDB, on orders and javac, in five rounds
        --bulk          all objects as CSV, and queries on all objects in a small heap, on orders, once
        --sweep         every source, operator, format and analysis, on orders, once, and ranked
        --scaling       the cost for each object at ten times the scale, on orders, without Shark
        --fleet         each() over 200 copies of a dump that has leaks, beside a run for each, on the sample
        --explorer      the pages of heapql serve, by a random walk, on orders
        --table FILE    the cases in this file, written as targets.txt is

      How:
        --against DIR   beside the build whose bin and lib are in DIR, by the command line, as ratios
        --jdk DIR       the library on the JDK in DIR, with no flags, beside the launcher, as ratios
        --dumps A,B     orders, lists, javac, arrays, zgc, tangles, spring, art, sample, or NAME=FILE.
                        Default: all
        --cases REGEX   only the cases with a match in their name
        --via A,B       the ways in for warm cases: library, cli, repl, js. Default: all; cli with --sweep
        --scale N       the size of the workloads. Default: 1; orders at 10 has 11 GB
        --repeats N     rounds to take the median of; 0 only writes dumps. Default: 3
        --warm-ups N    runs of a warm case before the one that counts. Default: 2
        --timeout N     seconds before a process is stopped. Default: 300
      """;

  /** A table of cases, and the defaults that go with it. */
  private record Suite(String table, String dumps, String ways, String repeats) {
    static Suite of(CommandLine line) {
      if (line.hasOption("duckdb")) {
        return new Suite("duckdb.txt", "orders,javac", "library", "5");
      }
      if (line.hasOption("bulk")) {
        return new Suite("bulk.txt", "orders", "cli", "1");
      }
      if (line.hasOption("sweep")) {
        return new Suite("sweep.txt", "orders", "cli", "1");
      }
      if (line.hasOption("scaling")) {
        return new Suite("scaling.txt", "orders", "cli", "3");
      }
      if (line.hasOption("fleet") || line.hasOption("explorer")) {
        return new Suite("targets.txt", line.hasOption("fleet") ? "sample" : "orders", "cli", "1");
      }
      String everyDump =
          Stream.of(Workload.values())
              .map(Workload::label)
              .collect(Collectors.joining(",", "", ",sample"));
      String ways = line.hasOption("against") ? "cli" : "library,cli,repl,js";
      return new Suite("targets.txt", everyDump, ways, "3");
    }
  }

  static BenchmarkOptions parse(Path root, String... arguments) throws ParseException, IOException {
    Options known = new Options();
    OptionGroup suites = new OptionGroup();
    Stream.of("duckdb", "bulk", "sweep", "scaling", "fleet", "explorer")
        .forEach(name -> suites.addOption(new Option(null, name, false, "")));
    known.addOptionGroup(suites);
    OptionGroup rivals = new OptionGroup();
    Stream.of("against", "jdk").forEach(name -> rivals.addOption(new Option(null, name, true, "")));
    known.addOptionGroup(rivals);
    Stream.of("dumps", "cases", "table", "via", "scale", "repeats", "warm-ups", "timeout")
        .forEach(name -> known.addOption(null, name, true, ""));
    CommandLine line = new DefaultParser().parse(known, arguments);
    if (line.getArgList().size() != 1) {
      throw new IllegalArgumentException("name one folder for the dumps");
    }
    Path folder = Path.of(line.getArgList().get(0)).toAbsolutePath();
    Suite suite = Suite.of(line);
    double scale = Double.parseDouble(line.getOptionValue("scale", "1"));
    List<BenchmarkDump> dumps =
        split(line.getOptionValue("dumps", suite.dumps()))
            .map(dump -> BenchmarkDump.parse(dump, folder, scale, root))
            .toList();
    List<BenchmarkCase> cases = selectCases(line, suite);
    if (cases.stream().noneMatch(each -> dumps.stream().anyMatch(each::appliesTo))) {
      throw new IllegalArgumentException("none of the chosen cases runs on the chosen dumps");
    }
    return new BenchmarkOptions(
        root,
        folder,
        builds(root, line),
        dumps,
        cases,
        Integer.parseInt(line.getOptionValue("repeats", suite.repeats())),
        Integer.parseInt(line.getOptionValue("warm-ups", "2")),
        Duration.ofSeconds(Long.parseLong(line.getOptionValue("timeout", "300"))),
        line.hasOption("sweep"),
        line.hasOption("scaling"),
        line.hasOption("duckdb"),
        scenarioOf(line));
  }

  private static Optional<Scenario> scenarioOf(CommandLine line) {
    if (line.hasOption("fleet")) {
      return Optional.of(new FleetComparison());
    }
    return line.hasOption("explorer") ? Optional.of(new ExplorerWalk()) : Optional.empty();
  }

  List<BenchmarkCase> casesOn(BenchmarkDump dump) {
    return cases.stream().filter(each -> each.appliesTo(dump)).toList();
  }

  static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(BenchmarkOptions.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  /** This checkout's comes first. */
  private static List<HeapQlBuild> builds(Path root, CommandLine line) {
    HeapQlBuild own = HeapQlBuild.ofCheckout(root);
    if (!line.hasOption("against") && !line.hasOption("jdk")) {
      return List.of(own);
    }
    if (line.hasOption("duckdb")) {
      throw new IllegalArgumentException("--duckdb times only this build");
    }
    return line.hasOption("jdk")
        ? List.of(own.asLibraryOn(Path.of(line.getOptionValue("jdk"))), own)
        : List.of(own, HeapQlBuild.other(Path.of(line.getOptionValue("against"))));
  }

  private static List<BenchmarkCase> selectCases(CommandLine line, Suite suite) throws IOException {
    String table =
        line.hasOption("table")
            ? Files.readString(Path.of(line.getOptionValue("table")))
            : resource(suite.table());
    Predicate<String> named = Pattern.compile(line.getOptionValue("cases", "")).asPredicate();
    List<Mode> ways = split(line.getOptionValue("via", suite.ways())).map(Mode::parse).toList();
    return BenchmarkCase.parseAll(table).stream()
        .filter(each -> named.test(each.name()))
        .filter(each -> !(line.hasOption("against") && each.mode().isShark()))
        .filter(each -> !line.hasOption("jdk") || each.suitsLibrary())
        .filter(each -> !Mode.WARM.contains(each.mode()) || ways.contains(each.mode()))
        .toList();
  }

  private static Stream<String> split(String list) {
    return Stream.of(list.split(","));
  }
}
