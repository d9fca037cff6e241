package dev.heapql.cli;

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

  /** What writes each. A wrong call fails here, before any slow work. */
  static List<Consumer<Dump>> of(Arguments arguments, Runner runner) {
    List<Consumer<Dump>> exports = new ArrayList<>();
    if (arguments.has(Flag.EXPORT_BITMAPS)) {
      requireOneDump(Flag.EXPORT_BITMAPS, arguments);
      Path folder = arguments.path(Flag.EXPORT_BITMAPS).orElseThrow();
      exports.add(dump -> BitmapExport.writeAll(runner, dump.heap(), folder));
    }
    return exports;
  }

  private static void requireOneDump(Flag flag, Arguments arguments) {
    long dumps = arguments.operands().size() + arguments.capture().stream().count();
    if (dumps != 1) {
      throw Failure.wrongCall(flag + " takes one dump, not " + dumps);
    }
  }
}
