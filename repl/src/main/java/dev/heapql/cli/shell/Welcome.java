package dev.heapql.cli.shell;

import dev.heapql.NumberFormats;
import dev.heapql.cli.run.StdIo;
import dev.heapql.cli.text.Style;
import dev.heapql.cli.text.Units;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the shell says when it opens a dump: what that is, and where to begin. */
final class Welcome {
  /** Long enough to count the objects of a small or indexed dump, and too short to notice. */
  private static final Duration COUNT_TIMEOUT = Duration.ofMillis(400);

  private static final List<String> FOR_ANDROID =
      List.of("findings()", "leaks()", "histogram() limit 20");
  private static final List<String> FOR_ANY_DUMP =
      List.of("findings()", "histogram() limit 20", "dominators() limit 10");

  private Welcome() {}

  static void show(Workspace workspace) {
    StdIo io = workspace.io();
    Optional<Path> file = workspace.heap().file();
    if (file.isEmpty() && !workspace.dump().name().isEmpty()) {
      io.tell(
          Style.STRONG,
          workspace.dump().name() + ": ",
          "each(QUERY) runs a query on every dump. :open FILE opens one of them.");
      return;
    }
    if (file.isEmpty()) {
      io.tell(Style.PLAIN, "", "No dump is open. :open FILE opens one, and :help tells more.");
      return;
    }
    Map<String, Long> counts = workspace.indexer().instanceCounts(COUNT_TIMEOUT);
    io.tell(Style.STRONG, workspace.dump().name() + ": ", summary(file.get(), counts));
    boolean hasActivities = counts.containsKey("android.app.Activity");
    String label = "Try ";
    for (String query : hasActivities ? FOR_ANDROID : FOR_ANY_DUMP) {
      io.tell(Style.FAINT, label, query);
      label = "    ";
    }
    io.tell(Style.FAINT, "", "Tab completes, :help explains, and Ctrl-D leaves.");
  }

  private static String summary(Path file, Map<String, Long> counts) {
    String size = NumberFormats.bytes((double) file.toFile().length());
    if (counts.isEmpty()) {
      return size + ", being indexed while you type";
    }
    long objects = counts.values().stream().mapToLong(Long::longValue).sum();
    return size
        + ", "
        + Units.count(objects, "object")
        + " of "
        + Units.count(counts.size(), "class");
  }
}
