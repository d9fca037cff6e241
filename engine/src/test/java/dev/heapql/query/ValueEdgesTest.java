package dev.heapql.query;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.Heap;
import dev.heapql.HeapObject;
import dev.heapql.HeapOptions;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.testing.Corpus;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Value types where memory is short, contents are hidden, or layouts are not today's JDK's. */
class ValueEdgesTest {
  @TempDir Path folder;

  @Test
  void valuesSpillAndComeBackTheSame() {
    List<String> queries =
        List.of(
            "select price * 1e25 * 1e25, price - 500 from Payment order by 1 desc, id",
            "select date(created), day + 1h, created + 1s, unwrap(payer) from Payment order by 4, 3",
            "select tuple(payer, day, tip), count(*) from Payment group by 1 order by 1",
            "select distinct fee, route from Payment");
    try (Heap usual = Heap.open(Ledger.dump());
        Heap spilling = Heap.open(Ledger.dump(), HeapOptions.defaults().withQueryMemory(0))) {
      for (String query : queries) {
        assertThat(Transcript.rows(spilling.query(query)))
            .hasSizeGreaterThan(2)
            .isEqualTo(Transcript.rows(usual.query(query)));
      }
      assertThat(Transcript.rows(spilling.query(queries.get(1))))
          .startsWith(
              "2024-01-05 | 2024-01-05T01:00 | 2024-01-05T10:30:01Z | 00000000-0000-0abc-0000-000000000000");
    }
  }

  @Test
  void theViewWithoutSecretsHasNoValues() {
    try (Heap heap = Heap.open(Ledger.dump())) {
      Heap view = heap.withoutSecrets();
      for (String field : "payer price day created due timeout fee route".split(" ", -1)) {
        Result result =
            view.query("select %s it, %<s.text text from Payment limit 1".formatted(field));
        Row row = result.toList().get(0);
        HeapObject hidden = requireNonNull(row.getObject("it"));

        assertThat(row.get("text")).as(field).isNull();
        assertThat(result.doubts()).as(field).isNotEmpty();
        assertThat(hidden.value()).as(field).isNull();
        assertThat(hidden).hasToString(hidden.identity());
      }
      assertThat(view.query("Payment where day = '2024-01-05' or price > 0").toList()).isEmpty();
      assertThat(view.query("select json(Ledger.PAYMENTS, 9)").toList().get(0).toString())
          .doesNotContain("19.99", "2024", "EUR", "no funds");
      assertThat(view.query("Ledger.LOGO").toList().get(0).object().orElseThrow().bytes())
          .isEmpty();
    }
  }

  @Test
  void androidsLayoutsAreReadAndUnknownOnesAreADoubt() {
    DumpBuilder dump = DumpBuilder.hotSpot();
    DumpClass date = dump.defineClass("j$.time.LocalDate", "int year", "int month", "int day");
    DumpClass holder = dump.defineClass("shop.Dates");
    holder.setStatic("desugared", date.newInstance(2024, 1, 5));
    DumpClass harmony =
        dump.defineClass("java.math.BigInteger", "int sign", "digits", "int numberLength");
    holder.setStatic("harmony", harmony.newInstance(-1, new int[] {5, 1, 9}, 2));
    holder.setStatic("impossible", date.newInstance(2024, 13, 5));
    holder.setStatic("renamed", dump.defineClass("java.util.UUID", "long a").newInstance(1L));

    try (Heap heap = Heap.open(dump.writeTo(folder.resolve("layouts.hprof")))) {
      assertThat(
              heap.query("assert Dates.desugared = '2024-01-05' and Dates.harmony = -4294967301")
                  .kind())
          .isEqualTo(Result.Kind.ASSERTION_PASSED);
      for (String name : List.of("impossible", "renamed")) {
        Result result = heap.query("select Dates." + name + ".text");
        assertThat(Transcript.rows(result)).containsExactly("null");
        assertThat(result.doubts()).singleElement().asString().contains("cannot be read");
      }
    }
  }

  /** The values are those that the platform's constants are documented to have. */
  @Test
  @Tag("corpus")
  void dalvikHasOtherLayouts() {
    try (Heap heap = Heap.open(Corpus.file("android/leak_service_binder.hprof"))) {
      String query =
          """
          select java.math.BigDecimal.TEN, java.util.Locale.CANADA_FRENCH,
            java.nio.charset.StandardCharsets.US_ASCII, java.net.Inet4Address.LOOPBACK = '127.0.0.1'""";
      assertThat(Transcript.rows(heap.query(query)))
          .containsExactly("10 | fr_CA | US-ASCII | true");
      assertThatThrownBy(() -> heap.query("assert not java.math.BigInteger.TEN > 100"))
          .as("its digits are in native memory")
          .hasMessageContaining("cannot decide");
    }
  }
}
