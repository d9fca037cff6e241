package dev.heapql.android.inspection;

import dev.heapql.graph.NodeSet;
import dev.heapql.hprof.BasicType;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The objects that Shark's own inspectors are likely to read when they look at some others. They
 * are a few thousand, where indexing the whole dump would take Shark longer than all the rest of
 * finding leaks.
 */
final class Neighbourhood {
  /** The classes that Shark looks up by name, to read their statics. */
  private static final List<String> DEVICE =
      List.of("android.os.Build", "android.os.Build$VERSION");

  private static final List<String> REGISTRIES =
      List.of("android.app.ActivityThread", "shark.AndroidResourceIdNames");

  /** The inspectors follow chains of these to their ends. */
  private static final Set<String> CHAINED_FIELDS =
      Set.of("mParent", "mBase", "mOuterContext", "mContext", "mPhoneWindow", "mLooper", "mThread");

  private static final int HOPS = 3;
  private static final int MOST_ELEMENTS_FOLLOWED = 256;
  private static final int MOST_OBJECTS = 200_000;

  private final Snapshot snapshot;
  private final HeapObjects objects;
  private final NodeSet found;
  private final Int2IntOpenHashMap hopsLeft = new Int2IntOpenHashMap();
  private final IntArrayList unexpanded = new IntArrayList();

  private Neighbourhood(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
    this.found = new NodeSet(objects.count());
    hopsLeft.defaultReturnValue(-1);
  }

  /** What tells the maker and version of the device. */
  static NodeSet ofDevice(Snapshot snapshot) {
    Neighbourhood device = new Neighbourhood(snapshot);
    device.addStatics(DEVICE, 0);
    device.expand(Integer.MAX_VALUE);
    return device.found;
  }

  /** Nothing, if they are too many to be worth picking out. */
  static Optional<NodeSet> of(Snapshot snapshot, NodeSet centres) {
    Neighbourhood all = new Neighbourhood(snapshot);
    all.addStatics(DEVICE, 0);
    all.addStatics(REGISTRIES, HOPS);
    all.expand(Integer.MAX_VALUE);
    centres.stream().forEach(centre -> all.add(centre, HOPS));
    all.expand(MOST_ELEMENTS_FOLLOWED);
    return all.unexpanded.isEmpty() ? Optional.of(all.found) : Optional.empty();
  }

  private void addStatics(List<String> classNames, int hops) {
    for (String name : classNames) {
      // Under Robolectric a second copy may have been loaded, which could not be initialized.
      snapshot.classes().named(name).stream()
          .max(Comparator.comparingLong(type -> staticValues(type).count()))
          .ifPresent(
              type -> {
                add(type.objectId(), 0);
                staticValues(type).forEach(value -> add(value, hops));
              });
    }
  }

  private IntStream staticValues(HeapClass type) {
    return type.statics().stream()
        .mapToInt(field -> objects.reference(HeapObjects.NONE, field))
        .filter(value -> value != HeapObjects.NONE);
  }

  private void add(int id, int hops) {
    if (id != HeapObjects.NONE && hops > hopsLeft.get(id)) {
      hopsLeft.put(id, hops);
      found.add(id);
      unexpanded.add(id);
    }
  }

  private void expand(int mostElements) {
    while (!unexpanded.isEmpty() && found.size() <= MOST_OBJECTS) {
      int id = unexpanded.popInt();
      Job.checkpoint();
      HeapClass type = objects.classOf(id);
      int hops = hopsLeft.get(id);
      if (type.elementType() == BasicType.OBJECT && objects.length(id) <= mostElements) {
        IntStream.range(0, objects.length(id))
            .forEach(i -> add(objects.referenceAt(id, i), hops - 1));
      } else if (objects.hasInstanceFields(id)) {
        boolean string = type.name().equals("java.lang.String");
        for (Field field : snapshot.references().fieldsOf(type)) {
          add(
              objects.reference(id, field),
              string || CHAINED_FIELDS.contains(field.name()) ? hops : hops - 1);
        }
      }
    }
  }
}
