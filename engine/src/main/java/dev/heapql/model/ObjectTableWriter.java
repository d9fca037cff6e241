package dev.heapql.model;

import static java.util.Objects.requireNonNull;

import dev.heapql.hprof.AddressMap;
import dev.heapql.hprof.BasicType;
import dev.heapql.hprof.DumpCatalog;
import dev.heapql.hprof.Hprof;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PerClass;
import dev.heapql.model.objects.ObjectEntry;
import dev.heapql.model.sizes.ObjectLayout;
import dev.heapql.store.LongColumn;
import dev.heapql.store.StageWriter;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.LongBinaryOperator;

/**
 * The second pass over a dump: notes for each id where its record is and what class it has.
 *
 * <pre>
 * objects.entries   long[objects]  an ObjectEntry. From the top: 38 bits for the offset of its
 *                                  record, 20 for its class index, 6 for an array's length. A
 *                                  length of 62 means 62 or more, and 63 marks a class object
 * objects.counts    long[classes]  the number of objects of exactly each class
 * objects.firstIds  long[classes]  their lowest id; Integer.MAX_VALUE if there are none
 * objects.lastIds   long[classes]  their highest id; 0 if there are none
 * </pre>
 */
final class ObjectTableWriter implements IntConsumer {

  private final Hprof hprof;
  private final AddressMap addresses;
  private final LongColumn runs;
  private final Classes classes;
  private final LongColumn entries;
  private final int runsPerTask;
  private final boolean hasDuplicateRecords;

  private final PerClass<Long> fieldBytes;

  // By class.
  private final long[] counts;
  private final long[] firstIds;
  private final long[] lastIds;

  private ObjectTableWriter(
      DumpCatalog catalog, Classes classes, LongColumn entries, int runsPerTask) {
    this.hprof = catalog.hprof();
    this.addresses = catalog.addresses();
    this.runs = catalog.runs();
    this.classes = classes;
    this.entries = entries;
    this.runsPerTask = runsPerTask;
    this.hasDuplicateRecords = hasDuplicateRecords(catalog);
    this.fieldBytes =
        classes.table(type -> ObjectLayout.bytesOf(type.fields(), catalog.hprof().idSize()));
    this.counts = new long[classes.count()];
    this.firstIds = new long[classes.count()];
    this.lastIds = new long[classes.count()];

    Arrays.fill(firstIds, Integer.MAX_VALUE);
  }

  static void write(DumpCatalog catalog, Classes classes, StageWriter stage) {
    int objectCount = catalog.addresses().size();
    LongColumn entries = stage.longs("entries", objectCount);
    int runCount = catalog.runs().length() / 2;
    // Of two records for one object the first must win, which only a single pass in order ensures.
    int runsPerTask = hasDuplicateRecords(catalog) ? runCount : 1;
    Job.phase(0.95);
    List<ObjectTableWriter> workers =
        Parallel.forEachWorker(
            runCount / runsPerTask,
            () -> new ObjectTableWriter(catalog, classes, entries, runsPerTask));
    stage.put("counts", merge(workers, worker -> worker.counts, Long::sum));
    stage.put("firstIds", merge(workers, worker -> worker.firstIds, Math::min));
    stage.put("lastIds", merge(workers, worker -> worker.lastIds, Math::max));
  }

  private static long[] merge(
      List<ObjectTableWriter> workers,
      Function<ObjectTableWriter, long[]> table,
      LongBinaryOperator combine) {
    long[] merged = table.apply(workers.get(0));
    for (ObjectTableWriter worker : workers.subList(1, workers.size())) {
      long[] next = table.apply(worker);
      Arrays.setAll(merged, type -> combine.applyAsLong(merged[type], next[type]));
    }
    return merged;
  }

  private static boolean hasDuplicateRecords(DumpCatalog catalog) {
    return catalog.facts().objectRecords() > catalog.addresses().size();
  }

  @Override
  public void accept(int task) {
    for (int run = task * runsPerTask; run < (task + 1) * runsPerTask; run++) {
      Job.checkpoint();
      addAll(runs.get(2 * run), runs.get(2 * run + 1));
    }
  }

  private void addAll(long start, long end) {
    long ready = start;
    for (long record = start; record < end; record = hprof.end(record, end)) {
      if (record >= ready) {
        ready = hprof.prefetch(record);
      }
      int tag = hprof.u1(record);
      if (Hprof.isObject(tag)) {
        add(record, tag);
      }
    }
  }

  private void add(long record, int tag) {
    int id = addresses.idOf(hprof.address(record));
    if (hasDuplicateRecords && entries.get(id) != 0) {
      return;
    }
    HeapClass type = classOf(record, tag);
    boolean isClass = tag == Hprof.CLASS;
    int length = !isClass && type.isArray() ? hprof.arrayLength(record) : 0;
    entries.set(
        id,
        isClass
            ? ObjectEntry.ofClass(record, type.index())
            : ObjectEntry.of(record, type.index(), length));
    int index = isClass ? classes.classClass().index() : type.index();
    counts[index]++;
    firstIds[index] = Math.min(firstIds[index], id);
    lastIds[index] = Math.max(lastIds[index], id);
  }

  /** For a class object, the class that it stands for. */
  private HeapClass classOf(long record, int tag) {
    return switch (tag) {
      case Hprof.INSTANCE -> instanceClass(record);
      case Hprof.OBJECT_ARRAY -> objectArrayClass(record);
      case Hprof.CLASS -> requireNonNull(classes.at(hprof.address(record)));
      default -> classes.arrayOf(hprof.primitiveArrayType(record));
    };
  }

  /** Reading the fields of a record that is too short for them would give its neighbour's bytes. */
  private HeapClass instanceClass(long record) {
    HeapClass type = classes.at(hprof.instanceClass(record));
    boolean fits =
        type != null && !type.isArray() && fieldBytes.of(type) <= hprof.instanceByteCount(record);
    return type != null && fits ? type : classes.unknownInstance();
  }

  private HeapClass objectArrayClass(long record) {
    HeapClass type = classes.at(hprof.objectArrayClass(record));
    return type != null && type.elementType() == BasicType.OBJECT ? type : classes.unknownArray();
  }
}
