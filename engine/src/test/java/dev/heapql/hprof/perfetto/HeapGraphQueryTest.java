package dev.heapql.hprof.perfetto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.analysis.redaction.Redactor;
import dev.heapql.hprof.perfetto.TraceFiles.Answer;
import dev.heapql.model.Snapshot;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the references of a graph decide is answered, and all else is a doubt. */
class HeapGraphQueryTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          select count(*) from objects()                                  | 21
          select shallow, retained from Screen limit 1                    | 320 472
          select length, shallow from instances(byte[])                   | 100 112
          select reachability from object(31)                             | WEAK
          select heap, root_kinds from object(50)                         | zygote [VM_INTERNAL]
          select heap from object(40)                                     | app
          select mWidth, mHeight, dominator.address from Bitmap           | 640 480 1
          select Shop.cache.size                                          | 1
          select e.value.address from entries(Shop.cache) e               | 24
          select address from Screen where destroyed                      | 4
          select value from info() where name = "time"                    | null
          select value from info() where name = "contents"                | absent
          select has_values()                                             | false
          """)
  void referencesAndSizesDecide(String query, String row) {
    Answer answer = ask(query);

    assertThat(answer.rows()).containsExactly(row);
    assertThat(answer.doubts()).isEqualTo("[]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "strings() where text = \"gold\"",
        "strings() where length > 0",
        "select * from instances(byte[]) b, elements(b) e where e = 1",
        "ArrayList where size > 0",
        "fields(Shop.cache) where value = null",
        "leaks() where target.address = 8",
        "findings() where bytes > 1GB",
        "duplicates()",
        "waste() where bytes > 1GB",
        "bitmaps() where recycled"
      })
  void whatNeedsValuesIsADoubt(String query) {
    Answer answer = ask(query);

    assertThat(answer.rows()).isEmpty();
    assertThat(answer.doubts()).isNotEqualTo("[]");
  }

  @Test
  void aDestroyedActivityIsFoundByItsReferences() {
    Answer answer = ask("select target.address, pattern, suspect from leaks()");

    assertThat(answer.rows())
        .singleElement()
        .asString()
        .startsWith("4 STATIC_FIELD")
        .contains("Shop.screens");
    assertThat(answer.doubts()).contains("there may be more leaks");
  }

  @Test
  void aListGivesItsElementsButNotItsSize() {
    Answer answer = ask("select address from elements(Shop.screens)");

    assertThat(answer.rows()).containsExactly("4", "8");
    assertThat(answer.doubts()).contains("may end with more nulls");
  }

  @Test
  void pathsHaveIndexesAndInternalReferences() {
    assertThat(ask("select steps from paths to object(8)").rows().get(0)).contains("screens[1]");
    assertThat(ask("select steps from paths to object(40)").rows().get(0))
        .contains("<runtime internal>");
  }

  @Test
  void noTimeIsMadeUp() {
    assertThatThrownBy(() -> ask("select now()")).hasMessageContaining("does not say when");
  }

  @Test
  void redactionIsRefused() {
    Snapshot snapshot = Snapshot.openUncached(TraceFiles.write(folder, ShopGraph.trace()));

    assertThatThrownBy(() -> new Redactor(snapshot, Set::of))
        .hasMessageContaining("cannot be redacted");
  }

  private Answer ask(String query) {
    return TraceFiles.ask(TraceFiles.write(folder, ShopGraph.trace()), query);
  }
}
