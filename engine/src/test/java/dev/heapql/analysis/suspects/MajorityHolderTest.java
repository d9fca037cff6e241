package dev.heapql.analysis.suspects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.analysis.Answers;
import dev.heapql.testing.Corpus;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpObject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is said of most of a group, or of most copies, is counted and not sampled. */
class MajorityHolderTest {
  @TempDir Path folder;

  private final DumpBuilder dump = DumpBuilder.hotSpot();

  @Test
  void aQuarterIsNoUsualHolder() {
    group(1000, index -> index % 4);

    assertThat(
            Answers.of(
                dump,
                folder,
                "select count, holder, accumulation_point, summary from suspects() limit 1"))
        .singleElement()
        .asString()
        .startsWith("1000 | null | null")
        .contains("no usual holder");
  }

  /** An even sample of a group that takes turns sees one of its holders alone. */
  @ParameterizedTest
  @ValueSource(ints = {1024, 16_384})
  void theHolderOfThreeQuartersIsFoundWhereverTheyLie(int size) {
    group(size, index -> index % 4 == 0 ? 0 : 1);

    assertThat(
            Answers.of(
                dump,
                folder,
                "select holder, accumulation_point = Holder1.ITEMS from suspects() where count > 1"))
        .containsExactly("Holder1.ITEMS | true");
  }

  @Test
  void copiesHaveAHolderOnlyIfMostShareIt() {
    List<List<DumpObject>> held = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (int i = 0; i < 96; i++) {
      held.get(i % 3).add(dump.string("spread"));
      held.get(i % 3 == 0 ? 0 : 1).add(dump.string("leaning"));
    }
    for (int i = 0; i < held.size(); i++) {
      dump.defineClass("Holder" + i).setStatic("ITEMS", dump.objectArray(held.get(i).toArray()));
    }

    assertThat(Answers.of(dump, folder, "select text, holder from duplicates() order by text"))
        .containsExactly("leaning | Holder1.ITEMS", "spread | null");
  }

  @Test
  @Tag("corpus")
  void theStringsOfARealAppAreNotBlamedOnTheHolderOfAFew() {
    assertThat(
            Answers.of(
                Corpus.file("android/leak_service_binder.hprof"),
                "select holder from suspects() where class = String"))
        .containsExactly("null");
  }

  /** Each item has a second holder, further away, so that none retains it. */
  private void group(int size, IntUnaryOperator holderOfItem) {
    DumpClass item = dump.defineClass("Item", "bytes");
    List<DumpObject> all =
        IntStream.range(0, size)
            .<DumpObject>mapToObj(i -> item.newInstance(dump.emptyArray("byte", 1000)))
            .toList();
    IntStream.range(0, size)
        .boxed()
        .collect(Collectors.groupingBy(holderOfItem::applyAsInt))
        .forEach(
            (holder, indexes) ->
                dump.defineClass("Holder" + holder)
                    .setStatic(
                        "ITEMS", dump.objectArray(indexes.stream().map(all::get).toArray())));
    dump.defineClass("Index")
        .setStatic("ALL", dump.objectArray(dump.objectArray(dump.objectArray(all.toArray()))));
  }
}
