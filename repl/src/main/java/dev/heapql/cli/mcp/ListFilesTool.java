package dev.heapql.cli.mcp;

import dev.heapql.Column;
import dev.heapql.cli.text.Units;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tool {@code list_files}. */
final class ListFilesTool {
  private static final int MOST_FILES = 100;
  private static final String NARROW = "The argument 'folder' narrows the search.";

  private static final List<Column> COLUMNS =
      List.of(
          new Column("kind", Column.Type.TEXT),
          new Column("size", Column.Type.BYTES),
          new Column("modified", Column.Type.TEXT),
          new Column("path", Column.Type.ANY));

  private ListFilesTool() {}

  static void run(ToolCall call) {
    SharedFolders shared = call.settings().folders();
    List<Path> folders = call.path(ToolParameter.FOLDER).map(List::of).orElse(shared.roots());
    FileSearch search = new FileSearch(shared, call.cancellation());
    folders.forEach(search::searchUnder);

    Stream<List<@Nullable Object>> rows =
        search.found().stream()
            .sorted(
                Comparator.comparing(FileSearch.Found::modified)
                    .reversed()
                    .thenComparing(FileSearch.Found::path))
            .map(ListFilesTool::cells);
    new BoundedTable(COLUMNS, rows, MOST_FILES, call.reply()).write(NARROW);
    if (search.gaveUp()) {
      String searched = Units.count(FileSearch.MOST_VISITED, "file");
      call.reply().cut("the search stopped after " + searched + ". " + NARROW);
    }
    if (search.found().isEmpty()) {
      call.reply()
          .note("only files under " + shared + " may be read; the user can put a dump there");
    }
  }

  private static List<@Nullable Object> cells(FileSearch.Found file) {
    return Arrays.<@Nullable Object>asList(
        file.kind().name().toLowerCase(Locale.ROOT),
        file.bytes(),
        file.modified().truncatedTo(ChronoUnit.SECONDS).toString(),
        file.path().toString());
  }
}
