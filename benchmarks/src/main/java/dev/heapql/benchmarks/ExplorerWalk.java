package dev.heapql.benchmarks;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Follows the explorer's links at random, and times each page from its request to its end. */
final class ExplorerWalk implements Scenario {
  private static final int CLICKS_ON_A_VIEW = 100;
  private static final double QUICK_MILLIS = 200;

  /** A query or an export takes as long as it does anywhere else. */
  private static final Pattern LINK = Pattern.compile("href=\"(\\./(?!query|export)[^\"]*)\"");

  private static final Pattern MENU_ITEM = Pattern.compile("\\./\\w*");

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  @Override
  public String time(BenchmarkDump dump, BenchmarkOptions options, WorkFolder work)
      throws IOException, InterruptedException, RunFailure {
    Process server =
        new ProcessBuilder(
                options.builds().get(0).launcher().toString(),
                "serve",
                dump.file().toString(),
                "--no-startup-file",
                "--cache-dir",
                work.resolve("explorer-cache").toString())
            .redirectError(work.resolve("explorer.log").toFile())
            .start();
    try {
      URI root =
          URI.create(
              server
                  .inputReader(StandardCharsets.UTF_8)
                  .lines()
                  .findFirst()
                  .orElseThrow(() -> new RunFailure("the explorer did not start")));
      // This waits for the index, and for the views that the server prepares once that is built.
      for (String link : linksIn(get(root))) {
        if (MENU_ITEM.matcher(link).matches()) {
          String unused = get(root.resolve(link));
        }
      }
      return table(dump, walk(root));
    } finally {
      server.destroy();
      server.waitFor();
    }
  }

  /** By view, the milliseconds that each of its pages took. No page is asked for twice. */
  private Map<String, List<Double>> walk(URI root)
      throws IOException, InterruptedException, RunFailure {
    Random random = new Random(1);
    List<String> unvisited = new ArrayList<>(List.of("./"));
    Set<String> seen = new HashSet<>(unvisited);
    Map<String, List<Double>> millis = new TreeMap<>();
    while (!unvisited.isEmpty()) {
      String link = unvisited.remove(random.nextInt(unvisited.size()));
      String view =
          MENU_ITEM.matcher(link).matches()
              ? "(the menu)"
              : link.substring("./".length(), link.indexOf('?'));
      List<Double> times = millis.computeIfAbsent(view, absent -> new ArrayList<>());
      if (times.size() < CLICKS_ON_A_VIEW) {
        long start = System.nanoTime();
        String page = get(root.resolve(link));
        times.add((System.nanoTime() - start) / 1e6);
        linksIn(page).stream().filter(seen::add).forEach(unvisited::add);
      }
    }
    return millis;
  }

  private String get(URI page) throws IOException, InterruptedException, RunFailure {
    HttpResponse<String> response =
        http.send(HttpRequest.newBuilder(page).build(), HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() != 200 || response.body().contains("class=\"damage\"")) {
      throw new RunFailure("the page " + page + " shows an error");
    }
    return response.body();
  }

  private static List<String> linksIn(String page) {
    return LINK.matcher(page).results().map(link -> link.group(1).replace("&amp;", "&")).toList();
  }

  private static String table(BenchmarkDump dump, Map<String, List<Double>> millis) {
    StringBuilder table =
        new StringBuilder(
            "### The explorer on "
                + dump.name()
                + "\n\n| View | Clicks | Median, ms | Slowest, ms | Within 200 ms |\n|---|--:|--:|--:|--:|\n");
    millis.forEach(
        (view, times) ->
            table.append(
                String.format(
                    Locale.ROOT,
                    "| %s | %d | %.0f | %.0f | %d |%n",
                    view,
                    times.size(),
                    Statistics.median(times),
                    times.stream().mapToDouble(Double::doubleValue).max().orElseThrow(),
                    times.stream().filter(time -> time <= QUICK_MILLIS).count())));
    return table.toString();
  }
}
