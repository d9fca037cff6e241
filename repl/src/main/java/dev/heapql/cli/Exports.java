package dev.heapql.cli;

import dev.heapql.Fleet;
import dev.heapql.HeapOptions;
import dev.heapql.OutputFile;
import dev.heapql.cli.report.Report;
import dev.heapql.cli.report.ReportOptions;
import dev.heapql.cli.run.BitmapExport;
import dev.heapql.cli.run.Dump;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.Runner;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The files that the command line asks to have made from a dump. */
final class Exports {
  private Exports() {}

  /** What writes each. A usage error fails here, before any slow work. */
  static List<Consumer<Dump>> of(ParsedArguments arguments, Runner runner) {
    List<Consumer<Dump>> exports = new ArrayList<>();
    if (arguments.has(Flag.GCLOG) && !arguments.has(Flag.REPORT)) {
      throw Failure.usage(Flag.GCLOG + " needs --report");
    }
    if (arguments.has(Flag.REPORT_STRINGS)
        && !arguments.has(Flag.REPORT)
        && !arguments.has(Flag.JUNIT)) {
      throw Failure.usage(Flag.REPORT_STRINGS + " needs --report or --junit");
    }
    arguments.path(Flag.REPORT).ifPresent(file -> exports.add(report(file, arguments, runner)));
    if (arguments.has(Flag.EXPORT_BITMAPS)) {
      requireOneDump(Flag.EXPORT_BITMAPS, arguments);
      Path folder = arguments.path(Flag.EXPORT_BITMAPS).orElseThrow();
      exports.add(dump -> BitmapExport.writeAll(runner, dump.heap(), folder));
    }
    if (arguments.has(Flag.ACCEPT)) {
      exports.add(AcceptFlag.begin(arguments, runner, countDumps(arguments)));
    }
    return exports;
  }

  private static Consumer<Dump> report(Path path, ParsedArguments arguments, Runner runner) {
    OutputFile file = Report.claim(path, arguments.filesBeside(Flag.REPORT));
    if (countDumps(arguments) > 0 || !arguments.has(Flag.GCLOG)) {
      requireOneDump(Flag.REPORT, arguments);
    }
    ReportOptions options =
        new ReportOptions(
            OpeningCommand.words(arguments, runner.io()),
            arguments.path(Flag.BASELINE),
            arguments.path(Flag.GCLOG),
            arguments.has(Flag.REPORT_STRINGS),
            !arguments.has(Flag.THREADS),
            Usage.version());
    return dump -> Report.write(runner, dump, options, file);
  }

  private static long countDumps(ParsedArguments arguments) {
    return Fleet.of(arguments.operands().stream().map(Path::of).toList(), HeapOptions.defaults())
            .files()
            .size()
        + arguments.capture(List.of()).stream().count();
  }

  private static void requireOneDump(Flag flag, ParsedArguments arguments) {
    long dumps = countDumps(arguments);
    if (dumps != 1) {
      throw Failure.usage(flag + " takes one dump, not " + dumps);
    }
  }
}
