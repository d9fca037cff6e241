package dev.heapql.analysis.retention;

import dev.heapql.graph.NodeSet;
import dev.heapql.model.Snapshot;
import dev.heapql.model.SnapshotOptions;
import dev.heapql.model.classes.Names;
import dev.heapql.model.collections.CustomLayouts;
import dev.heapql.store.Store;
import dev.heapql.testing.DumpArray;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.DumpObject;
import dev.heapql.testing.RootTag;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A small dump of objects that point to each other at random, with every kind of holder. */
final class RandomHeap {
  private final Random random;
  private final DumpBuilder dump = DumpBuilder.hotSpot();
  private final List<DumpObject> objects = new ArrayList<>();
  private final List<Runnable> wiring = new ArrayList<>();
  private final List<DumpClass> classes =
      List.of(
          dump.defineClass("app.Pair", "left", "right"),
          dump.defineClass("app.Outer$Inner", "this$0", "left"));

  private RandomHeap(Random random) {
    this.random = random;
  }

  static Snapshot open(Random random, int mostObjects, boolean likeMat) {
    RandomHeap heap = new RandomHeap(random);
    for (int i = 2 + random.nextInt(mostObjects); i > 0; i--) {
      heap.objects.add(heap.newObject());
    }
    heap.wiring.forEach(Runnable::run);
    heap.addRoots();
    return open(heap.dump, likeMat);
  }

  static Snapshot open(DumpBuilder dump, boolean likeMat) {
    try {
      Path file = Files.createTempFile("heapql-random", ".hprof");
      file.toFile().deleteOnExit();
      return new Snapshot(
          dev.heapql.hprof.DumpFile.open(dump.writeTo(file)),
          Store.temporary(),
          new SnapshotOptions(likeMat, 0, 0, 0, 0, Names.AS_DUMPED, CustomLayouts.NONE, List.of()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static NodeSet idsOf(Snapshot snapshot, DumpObject... objects) {
    return NodeSet.of(
        snapshot.objects().count(),
        Arrays.stream(objects)
            .mapToInt(object -> snapshot.objects().idOf(object.address()))
            .toArray());
  }

  /** Each number below a bound, with a chance of one in {@code rarity}. */
  static NodeSet someOf(int bound, Random random, int rarity) {
    NodeSet chosen = new NodeSet(bound);
    IntStream.range(0, bound).filter(i -> random.nextInt(rarity) == 0).forEach(chosen::add);
    return chosen;
  }

  private DumpObject newObject() {
    return switch (random.nextInt(12)) {
      case 0 -> wired(dump.softReference(null), "referent", "discovered");
      case 1 -> wired(dump.weakReference(null), "referent");
      case 2 -> wired(dump.finalReference(null), "referent", "next");
      case 3, 4 -> wired(classes.get(1).newInstance(), "this$0", "left");
      case 5 -> newArray();
      default -> wired(classes.get(0).newInstance(), "left", "right");
    };
  }

  private DumpArray newArray() {
    DumpArray array = dump.emptyArray("java.lang.Object", 3);
    wiring.add(() -> IntStream.range(0, 3).forEach(index -> array.set(index, any())));
    return array;
  }

  private DumpInstance wired(DumpInstance instance, String... fields) {
    for (String field : fields) {
      wiring.add(() -> instance.set(field, random.nextInt(5) == 0 ? null : any()));
    }
    return instance;
  }

  private void addRoots() {
    classes.get(0).setStatic("FIRST", any()).setStatic("SECOND", any());
    dump.root(random.nextBoolean() ? RootTag.JNI_GLOBAL : RootTag.FINALIZING, any());
    if (random.nextBoolean()) {
      DumpObject local = any();
      dump.thread("worker")
          .frame(classes.get(0), "run", "Pair.java", 1, local, any())
          .holds(RootTag.JNI_LOCAL, local);
    }
  }

  private DumpObject any() {
    return objects.get(random.nextInt(objects.size()));
  }
}
