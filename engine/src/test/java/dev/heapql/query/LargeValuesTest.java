package dev.heapql.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.RowBatch;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Long texts and long arrays pass through a plan in pieces, and give the same answers. */
class LargeValuesTest {
  private static final int PAGES = 24;
  private static final int TEXT_LENGTH = 120_000;
  private static final int ELEMENTS = 150_000;
  private static Heap heap;

  /** Page i has the letter i all over, and every other is UTF-16. Every third element is null. */
  @BeforeAll
  static void open(@TempDir Path folder) {
    DumpBuilder dump = DumpBuilder.hotSpot();
    DumpClass page = dump.defineClass("t.Page", "int id", "body");
    Object[] pages =
        IntStream.range(0, PAGES).mapToObj(i -> page.newInstance(i, body(i))).toArray();
    Object[] elements = new Object[ELEMENTS];
    Arrays.setAll(elements, i -> i % 3 == 0 ? null : pages[i % PAGES]);
    page.setStatic("ALL", dump.objectArray(pages)).setStatic("LONG", dump.objectArray(elements));
    heap = Heap.open(dump.writeTo(folder.resolve("large.hprof")));
  }

  @AfterAll
  static void close() {
    heap.close();
  }

  private static String body(int page) {
    return String.valueOf((char) ('a' + page)).repeat(TEXT_LENGTH - 1)
        + (page % 2 == 0 ? "." : "東");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "select sum(length(upper(body))) from Page; 2880000",
        "select id from Page where starts_with(coalesce(upper(body.text), ''), 'WW'); 22",
        "select substr(max(case when id < 20 then lower(body) end), 1, 2) from Page; tt",
        "select id from Page order by body desc limit 1 offset 2; 21",
        "select count(distinct upper(body)) from Page; 24",
        "select sum(p.id) from Page p join Page q on upper(p.body) = upper(q.body); 276",
        "select count(*) from references(from Page.LONG); 100000",
        "select target.id from references(from Page.LONG) where field = '[149999]'; 23",
        "select count(*) from references(from Page.LONG to instances(Page where id < 3)); 12500",
        "select count(*) from (select 1 from references(from Page.LONG) group by field, target); 100000",
        "select count(*) from Page p, Page q where p.id < 2 and q in coalesce(Page.LONG, p); 32",
        "select count(*) from Page q left join (Page limit 2) p on q in coalesce(Page.LONG, p); 40"
      })
  void theAnswerIsRight(String query, String answer) {
    assertThat(Transcript.rows(heap.query(query))).containsExactly(answer);
  }

  @Test
  void aBatchHasFewLongTexts() {
    List<?> texts =
        heap.query("select body.text from Page").stream().map(row -> row.get(0)).toList();
    assertThat(texts.equals(IntStream.range(0, PAGES).mapToObj(LargeValuesTest::body).toList()))
        .isTrue();
    assertThat(batchSizes("select body.text from Page")).allMatch(size -> size < PAGES);
  }

  private static List<Integer> batchSizes(String query) {
    List<Integer> sizes = new ArrayList<>();
    for (RowBatch batch : heap.query(query).batches()) {
      sizes.add(batch.size());
    }
    return sizes;
  }
}
