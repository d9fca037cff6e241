package dev.heapql.cli;

import dev.heapql.Column;
import dev.heapql.IndexCache;
import dev.heapql.NumberFormats;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.Runner;
import dev.heapql.cli.run.StdIo;
import dev.heapql.cli.text.Style;
import dev.heapql.cli.text.Units;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code heapql cache}: lists or removes the stored indexes. */
final class CacheCommand {
  private static final List<Column> COLUMNS =
      List.of(
          new Column("dump", Column.Type.TEXT),
          new Column("bytes", Column.Type.BYTES),
          new Column("last_used", Column.Type.TEXT));

  private CacheCommand() {}

  static void run(ParsedArguments arguments, StdIo io) {
    Path directory = arguments.path(Flag.CACHE_DIR).orElseGet(IndexCache::defaultDirectory);
    IndexCache cache = IndexCache.in(directory);
    switch (String.join(" ", arguments.operands())) {
      case "", "list" -> {
        List<IndexCache.Entry> entries = cache.entries();
        list(entries, new Runner(io, arguments.settings()));
        io.tell(Style.FAINT, "", total(entries) + " in " + directory);
      }
      case "clear" ->
          io.tell(Style.PLAIN, "", "Removed " + total(cache.clear()) + " from " + directory);
      default -> throw Failure.usage("heapql cache takes list or clear");
    }
  }

  private static void list(List<IndexCache.Entry> entries, Runner runner) {
    Consumer<List<@Nullable Object>> rows =
        runner.printer().start(runner.settings().format, COLUMNS, "");
    for (IndexCache.Entry entry : entries) {
      String lastUsed = entry.lastUsed().truncatedTo(ChronoUnit.SECONDS).toString();
      rows.accept(List.of(entry.dump(), entry.bytes(), lastUsed));
    }
    runner.printer().finish();
  }

  private static String total(List<IndexCache.Entry> entries) {
    long bytes = entries.stream().mapToLong(IndexCache.Entry::bytes).sum();
    return "the indexes of "
        + Units.count(entries.size(), "dump")
        + " ("
        + NumberFormats.bytes((double) bytes)
        + ")";
  }
}
