package dev.heapql.model.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.analysis.Answers;
import dev.heapql.model.Snapshot;
import dev.heapql.testing.DumpArray;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.LiveDump;
import dev.heapql.work.Parallel;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HolderIndexTest {
  @TempDir Path folder;

  @Test
  void theIndexAgreesWithClimbingEachPath() {
    Path dump = LiveDump.of(HeldInManyWays.class).file();
    Snapshot indexed = Snapshot.openUncached(dump);
    Holders.of(indexed).index();
    Snapshot climbed = Snapshot.openUncached(dump);
    int count = indexed.objects().count();

    for (int id = 0; id < count; id += 7) {
      assertThat(Holders.of(indexed).index().holder(id)).isEqualTo(holderByClimbing(climbed, id));
    }
  }

  private static Holder holderByClimbing(Snapshot snapshot, int id) {
    Holders.Holding holding = Holders.of(snapshot).holdingOf(id);
    return holding == null ? null : holding.holder();
  }

  @Test
  void theIndexTellsApartFieldsAmongNullsAndParallelReferences() {
    DumpBuilder dump = DumpBuilder.hotSpot();
    DumpClass leaf = dump.defineClass("org.hibernate.Leaf");
    DumpClass mixed = dump.defineClass("org.hibernate.Base", "base").subclass("app.Own", "a", "b");
    Random random = new Random(1);
    Object[] owners = new Object[500];
    for (int i = 0; i < owners.length; i++) {
      Object[] choices = {null, leaf.newInstance(), leaf.newInstance(), leaf.newInstance()};
      owners[i] =
          mixed.newInstance(random.ints(3, 0, choices.length).mapToObj(n -> choices[n]).toArray());
    }
    dump.defineClass("app.App").setStatic("owners", dump.objectArray(owners));
    Snapshot snapshot = Snapshot.openUncached(dump.writeTo(folder.resolve("mixed.hprof")));

    for (int id = 0; id < snapshot.objects().count(); id++) {
      assertThat(Holders.of(snapshot).index().holder(id)).isEqualTo(holderByClimbing(snapshot, id));
    }
  }

  @Test
  void everyNodeOfALongListHasTheListsHolder() {
    DumpBuilder dump = DumpBuilder.hotSpot();
    DumpArray nested = dump.objectArray();
    for (int depth = 1; depth < 3 * Parallel.BLOCK; depth++) {
      nested = dump.objectArray(nested);
    }
    dump.defineClass("app.App").setStatic("nested", nested);

    assertThat(
            Answers.of(
                dump, folder, "select holder, count(*) from instances(Object[]) group by holder"))
        .containsExactly("App.nested | " + 3 * Parallel.BLOCK);
  }
}
