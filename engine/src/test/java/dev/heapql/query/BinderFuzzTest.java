package dev.heapql.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Builtin;
import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.HeapQlException;
import dev.heapql.Result;
import dev.heapql.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Mangles queries that work. Each must then give rows or one clean error. {@code -Dseed=N
 * -Dqueries=N} tries others.
 */
class BinderFuzzTest {
  private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|[\\w@$]+(?:\\.\\w+)*|\\S");
  private static final Pattern STATEMENTS = Pattern.compile("(?ms)^query [^\\n]*\\n(.*?)^----");
  private static final List<String> ODD_VALUES =
      List.of(
          "null",
          "-1",
          "0",
          "1e308",
          "9223372036854775807",
          "\"\"",
          "true",
          "this",
          "_",
          "Order",
          "Store.ORDERS",
          "Store.PRIMES",
          "Store.BY_NAME",
          "Plugin.INSTANCE",
          "Order.class",
          "Order.customer",
          "roots()",
          "threads()",
          "(paths to Order)",
          "(select 1, 2)",
          "histogram()",
          "split(\"a\", \"\")",
          "$list");
  private static final int MOST_ROWS = 200;

  private final Random random = new Random(Long.getLong("seed", 5));

  @Test
  void aMangledQueryGivesRowsOrACleanError(@TempDir Path folder) throws IOException {
    Path dump = Fixtures.shop().writeTo(folder.resolve("shop.hprof"));
    List<List<String>> seeds = seeds();
    int queries = Integer.getInteger("queries", 3000);
    int ran = 0;
    Map<String, String> faults = new TreeMap<>();
    try (Heap heap = Heap.open(dump, HeapOptions.defaults().withBaseline(dump))) {
      for (int i = 0; i < queries; i++) {
        String query = random.nextInt(3) == 0 ? oddCall() : mangle(pick(seeds), pick(seeds));
        try {
          Result result =
              heap.newSession().query(query, Map.of("list", Arrays.asList(1, "a", null)));
          assertThat(result.stream().limit(MOST_ROWS).map(Row::toString)).doesNotContainNull();
          assertThat(result.notes()).doesNotContain("");
          ran++;
        } catch (HeapQlException e) {
          assertThat(e.render()).as(query).doesNotContain("dev.heapql", "Exception");
        } catch (RuntimeException e) {
          faults.putIfAbsent(
              e
                  + " at "
                  + Arrays.stream(e.getStackTrace())
                      .filter(frame -> frame.getClassName().startsWith("dev."))
                      .findFirst(),
              query);
        }
      }
    }
    assertThat(faults).isEmpty();
    assertThat(ran).as("queries that got as far as running").isGreaterThan(queries / 20);
  }

  private static List<List<String>> seeds() throws IOException {
    List<List<String>> seeds = new ArrayList<>();
    for (String name :
        List.of("queries", "statements", "expressions", "names", "sources", "paths", "oql")) {
      STATEMENTS
          .matcher(Files.readString(GoldenTest.FOLDER.resolve(name + ".test")))
          .results()
          .map(found -> onTheShop(found.group(1)))
          .forEach(
              query -> seeds.add(TOKEN.matcher(query).results().map(MatchResult::group).toList()));
    }
    return seeds;
  }

  private static String onTheShop(String query) {
    return query
        .replaceAll("App\\.\\w+(\\.\\w+)*", "Store.ORDERS")
        .replaceAll("Screen|Activity", "Order")
        .replaceAll("Box|Cache", "Customer");
  }

  private String mangle(List<String> tokens, List<String> other) {
    List<String> mangled = new ArrayList<>(tokens);
    int at = random.nextInt(mangled.size());
    switch (random.nextInt(5)) {
      case 0 -> mangled.remove(at);
      case 1 -> mangled.set(at, pick(other));
      case 2 -> mangled.set(at, "(" + String.join(" ", other) + ")");
      case 3 -> mangled.set(at, oddCall());
      default -> mangled.set(at, pick(ODD_VALUES));
    }
    return String.join(" ", mangled).replaceAll("(?<=[<>!=|:]) (?=[<>=|:])", "");
  }

  private String oddCall() {
    Builtin builtin =
        pick(Builtin.all().stream().filter(known -> !known.name().startsWith("gc")).toList());
    String arguments =
        Stream.generate(() -> pick(ODD_VALUES))
            .limit(random.nextInt(4))
            .collect(Collectors.joining(", "));
    return builtin.name() + "(" + arguments + ")";
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
