package dev.heapql.analysis.redaction;

import static dev.heapql.model.objects.HeapObjects.NONE;

import dev.heapql.hprof.BasicType;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PerClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.values.JdkValue;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * The atomic counters that layouts and rules read, as a LinkedBlockingQueue keeps its size in one.
 * They stay object by object, since any other AtomicLong may hold a secret.
 */
final class KeptCounters {
  private static final Set<JdkValue> TYPES =
      EnumSet.of(
          JdkValue.ATOMIC_BOOLEAN,
          JdkValue.ATOMIC_INTEGER,
          JdkValue.ATOMIC_LONG,
          JdkValue.LONG_ADDER);

  private final HeapObjects objects;
  private final PerClass<Boolean> isCounter;
  private final IntList counters = new IntArrayList();
  private final Set<Field> holders = ConcurrentHashMap.newKeySet();

  /**
   * @param read the declarations of the fields that are read
   */
  KeptCounters(Snapshot snapshot, Set<Field> read) {
    Classes classes = snapshot.classes();
    this.objects = snapshot.objects();
    this.isCounter = classes.table(KeptCounters::holdsOnlyCount);
    read.stream().filter(Field::isStatic).forEach(field -> collect(NONE, field, counters));

    PerClass<List<Field>> candidates = classes.table(type -> candidatesIn(type, read));
    ClassSet owners = classes.where(type -> !candidates.of(type).isEmpty());
    Parallel.mapBlocks(
            objects.count(),
            (from, to) -> heldBy(objects.instancesOf(owners, from, to), candidates))
        .forEach(counters::addAll);
  }

  /** The counters, and the cells of those that have some. */
  IntStream all() {
    return counters
        .intStream()
        .flatMap(counter -> IntStream.concat(IntStream.of(counter), cellsOf(counter)))
        .filter(this::isReadable);
  }

  /** The declarations of the fields that refer to them. */
  Set<Field> holders() {
    return holders;
  }

  /** A subclass may add numbers of its own. */
  private static boolean holdsOnlyCount(HeapClass type) {
    return JdkValue.of(type).filter(TYPES::contains).isPresent()
        && type.fields().stream()
            .filter(Field::mayBeSecret)
            .allMatch(field -> field.owner().name().startsWith("java."));
  }

  /** One instance rules out most fields, which spares a pass over millions of collections. */
  private List<Field> candidatesIn(HeapClass type, Set<Field> read) {
    if (objects.count(type) == 0 || !objects.hasInstanceFields(objects.firstOf(type))) {
      return List.of();
    }
    return type.fields().stream()
        .filter(field -> field.type() == BasicType.OBJECT && read.contains(field.declaration()))
        .filter(field -> mayBeCounter(objects.reference(objects.firstOf(type), field)))
        .toList();
  }

  private boolean mayBeCounter(int id) {
    return id == NONE || isCounter.of(objects.classOf(id));
  }

  private IntList heldBy(IntList owners, PerClass<List<Field>> candidates) {
    IntList found = new IntArrayList();
    for (int i = 0; i < owners.size(); i++) {
      int owner = owners.getInt(i);
      if (objects.hasInstanceFields(owner)) {
        for (Field field : candidates.of(objects.classOf(owner))) {
          collect(owner, field, found);
        }
      }
    }
    return found;
  }

  private void collect(int owner, Field field, IntList found) {
    int target = objects.reference(owner, field);
    if (target != NONE && isCounter.of(objects.classOf(target))) {
      found.add(target);
      holders.add(field.declaration());
    }
  }

  private IntStream cellsOf(int counter) {
    int cells = objects.field("cells").reference(counter);
    if (cells == NONE || !objects.classOf(cells).name().endsWith(".Striped64$Cell[]")) {
      return IntStream.empty();
    }
    return IntStream.range(0, objects.length(cells))
        .map(index -> objects.referenceAt(cells, index))
        .filter(cell -> cell != NONE);
  }

  /** It is not if the dump is itself a copy, and other rules made that. */
  private boolean isReadable(int id) {
    return objects.classOf(id).fields().stream().noneMatch(field -> objects.isHidden(id, field));
  }
}
