package dev.heapql.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.BiMap;
import com.google.common.collect.HashBiMap;
import dev.heapql.Heap;
import dev.heapql.HeapQlException;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.testing.LiveDump;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Gates on a dump of a real JVM: those that cannot tell, and those that must not say so. */
class RealGatesTest {
  private static Heap heap;

  static final class Service {
    static final Service INSTANCE = new Service();

    final Cache<Integer, Integer> cache = Caffeine.newBuilder().maximumSize(100_000).build();
    final BiMap<String, Integer> codes = HashBiMap.create(Map.of("a", 1));
    final List<Object> stores = List.of(new HashMap<>(), cache);

    public static void main(String[] arguments) {
      for (int key = 0; key < 50_000; key++) {
        INSTANCE.cache.put(key, key);
      }
    }
  }

  @BeforeAll
  static void open() {
    heap = Heap.open(LiveDump.of(Service.class).file());
  }

  @AfterAll
  static void close() {
    heap.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cache.size() > 1000",
        "length(cache) > 1000",
        "count(elements(cache)) > 1000",
        "cache.get(7) != null",
        "7 in cache",
        "exists(elements(stores) store where store.size > 1000)",
        "not codes.isEmpty()",
        "codes.size() > 0",
        "codes['a'] = 1",
        "contains(codes, 'a')"
      })
  void aCollectionThatCannotBeReadIsNeverEmpty(String condition) {
    assertThatExceptionOfType(HeapQlException.class)
        .isThrownBy(() -> heap.query("assert empty(RealGatesTest$Service where " + condition + ")"))
        .matches(thrown -> thrown.kind() == HeapQlException.Kind.UNDECIDED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "empty(strings() where text like '.*hunter2.*')",
        "empty(objects() where text = 'hunter2')",
        "empty(objects() where length > 1GB or retained > 1GB)",
        "empty(instances(java.util.HashMap where size > 1_000_000))",
        "empty(threads() where name like 'worker.*')",
        "empty(properties() where name = 'password')",
        "empty(loaders() where status = CLOSED or name = 'plugin')",
        "empty(duplicates() where bytes > 1GB)",
        "empty(suspects() where bytes > 1GB)"
      })
  void aHealthyDumpPasses(String condition) {
    assertThat(heap.query("assert " + condition).kind()).isEqualTo(Result.Kind.ASSERTION_PASSED);
  }

  @ParameterizedTest
  @CsvSource({
    "objects(), holder",
    "references(), field",
    "classes(), name",
    "classes(), package",
    "(paths to strings()), shape"
  })
  void everyNameThatIsPrintedCanBeAskedFor(String source, String column) {
    List<Row> names =
        heap.query("select distinct %s from %s limit 300".formatted(column, source)).toList();

    assertThat(names).isNotEmpty();
    for (Row name : names) {
      Result plan =
          heap.prepare("explain %s where %s = $name".formatted(source, column))
              .with("name", name.get(0))
              .run();
      assertThat(plan.kind()).isEqualTo(Result.Kind.PLAN);
    }
  }
}
