package dev.heapql.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.ForwardingCache;
import com.google.common.collect.Maps;
import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.HeapQlException;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.testing.LiveDump;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Gates on a dump of a real JVM: those that cannot tell, and those that must not say so. */
class RealGatesTest {
  private static Heap heap;

  enum Level {
    LOW,
    HIGH
  }

  enum Colour {
    RED
  }

  static final class Account {
    static final Colour COLOUR = Colour.RED;

    final Level level;
    final Set<Level> levels;
    final AtomicReference<Level> latest;
    final BigDecimal balance;
    final BigDecimal least = new BigDecimal("0.5");
    final AtomicReference<String> note = new AtomicReference<>("no enum");
    final char[] pin = "1234".toCharArray();
    final UUID owner = new UUID(1, 2);
    final AtomicBoolean frozen = new AtomicBoolean(true);
    final String email = "ada@example.org";

    Account(Level level, int balance) {
      this.level = level;
      this.levels = EnumSet.of(level);
      this.latest = new AtomicReference<>(level);
      this.balance = new BigDecimal(balance);
    }
  }

  static final class Service {
    static final Service INSTANCE = new Service();

    final Cache<Integer, Integer> cache =
        new ForwardingCache.SimpleForwardingCache<>(
            CacheBuilder.newBuilder().<Integer, Integer>build()) {};
    final Map<String, Integer> codes = Maps.filterKeys(Map.of("a", 1), key -> !key.isEmpty());
    final List<Object> stores = List.of(new HashMap<>(), cache);

    final List<Account> accounts = List.of(new Account(Level.LOW, 7), new Account(Level.HIGH, -5));
    final Map<Level, Integer> quotas = new EnumMap<>(Map.of(Level.HIGH, 500));

    public static void main(String[] arguments) {
      for (int key = 0; key < 50_000; key++) {
        INSTANCE.cache.put(key, key);
      }
    }
  }

  @BeforeAll
  static void open() {
    Path dump = LiveDump.of(Service.class).file();
    heap = Heap.open(dump, HeapOptions.defaults().withBaseline(dump));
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
        "empty(suspects() where bytes > 1GB)",
        "count(Account) <= baseline(select count(*) from Account) * 1.1",
        "(select count(*) from elements(RealGatesTest$Service.INSTANCE.accounts)) = 2",
        "empty(Account where level = LOW and ('HIGH' in levels or latest.value = 'HIGH'))",
        "empty(RealGatesTest$Service where quotas['LOW'] > 0)",
        "empty(Account where level.ordinal > 1 or level like 'LO.' and balance.intCompact < 0)",
        "empty(Account where balance = null or balance.@address = least.@address)",
        "empty(Account where email like '100%25' or email like 'a%.*')",
        "count(Account where balance < least and frozen and latest = 'HIGH') = 1",
        "(select count(distinct owner) from Account) = 1 and min(select balance from Account) = -5",
        "count(select * from Account a, Account b where a < b) = 1",
        "count(select * from BigDecimal b join Account a on a.balance = b) = 2"
      })
  void aHealthyDumpPasses(String condition) {
    assertThat(heap.query("assert " + condition).kind()).isEqualTo(Result.Kind.ASSERTION_PASSED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Account where level > LOW                                      | order of the alphabet
          Account where level = Colour.RED                               | no constant of
          Account where 'high' in levels                                 | Did you mean 'HIGH'?
          Account where levels.contains('HIHG')                          | Did you mean 'HIGH'?
          Account where latest.value = 'high'                            | Did you mean 'HIGH'?
          Account where latest = 'high'                                  | Did you mean 'HIGH'?
          Account where latest.value in ('high', 'low')                  | Did you mean 'HIGH'?
          RealGatesTest$Service where quotas['high'] > 100               | Did you mean 'HIGH'?
          Account where frozen.value = true                              | 0 or 1
          Account where pin = '1234'                                     | add .text
          select count(Account) / count(Account where level = null) > 2  | divided by zero
          Account where levels > 1                                       | Test its .size
          Account where email like 'a%@example.org'                      | % is no wildcard
          Account where email like 'a__@example.org'                     | _ is no wildcard
          references(to Account) where target = Account                  | Use 'instanceof'
          select count(*) from RealGatesTest$Service.INSTANCE.accounts   | counts as one row
          select count(*) from RealGatesTest$Service s, s.accounts       | Write elements(s.accounts)
          """)
  void aQueryThatMeansSomethingElseHasADoubt(String query, String doubt) {
    Result result = heap.query(query);
    result.toList();

    assertThat(result.doubts()).singleElement().asString().contains(doubt);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Account where "email" like 'ada.*'            | Write email without quotes
          Account where level = LOW and "email" is null | Write email without quotes
          Account where length("email") > 5             | Write email without quotes
          Account order by "email"                      | Write email without quotes
          select level as "L" from Account order by "L" | Write L without quotes
          select count(*) from Account group by "email" | Write email without quotes
          select max("email") from Account              | Write email without quotes
          select rank() over (order by "email") from Account | Write email without quotes
          select lag("email") over () from Account      | Write email without quotes
          select email from Account order by all        | List the columns
          select all email from Account                 | Leave it out
          select count(all email) from Account          | Leave it out
          select count(a.*) from Account a              | Write count(x)
          describe table Account                        | describe Class
          Account where Account.email is null           | Give the source an alias
          Account where email = '$who'                  | Write $who outside them
          Account where email like "${who}.*"           | Write $who outside them
          Account where level like 'hi.*'               | They are HIGH, LOW.
          empty(Account a, Account b where a = b)       | starts with 'select * from'
          select * from java.lang.Math                  | Math.class
          """)
  void aQueryThatCanMeanNothingIsRefusedWithItsRewrite(String query, String hint) {
    assertThatExceptionOfType(HeapQlException.class)
        .isThrownBy(() -> heap.prepare(query).with("who", "ada").run().toList())
        .satisfies(thrown -> assertThat(thrown.render()).contains(hint));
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
