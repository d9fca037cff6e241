package dev.heapql.hprof.perfetto;

import static dev.heapql.model.objects.HeapObjects.NONE;
import static java.util.Objects.requireNonNull;

import dev.heapql.hprof.BasicType;
import dev.heapql.hprof.RootKind;
import dev.heapql.hprof.RootRecord;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Encodes an hprof dump as ART writes a heap graph: roots first, each type beside its class object,
 * ids as deltas and references from a base, and the names of fields last.
 */
final class ArtGraphEncoder {
  private static final int PACKET_BYTES = 50_000;

  /** The field by which ART's hprof shows what a graph has in a list of its own. */
  private static final String RUNTIME_INTERNAL = "runtimeInternalObjects";

  /** In the order of {@code HeapGraphRoot.Type}. */
  private static final List<String> ROOT_TYPES =
      List.of(
          ("UNKNOWN JNI_GLOBAL JNI_LOCAL JAVA_FRAME NATIVE_STACK STICKY_CLASS THREAD_BLOCK"
                  + " MONITOR_USED THREAD_OBJECT INTERNED_STRING FINALIZING DEBUGGER"
                  + " REFERENCE_CLEANUP VM_INTERNAL JNI_MONITOR")
              .split(" "));

  private final Snapshot snapshot;
  private final HeapObjects objects;
  private final Map<String, Integer> fieldIds = new LinkedHashMap<>();
  private final List<ProtoMessage> graphs = new ArrayList<>(List.of(new ProtoMessage()));
  private long previousId;
  private int previousHeap;

  private ArtGraphEncoder(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
  }

  static byte[] encode(Snapshot snapshot) {
    ArtGraphEncoder encoder = new ArtGraphEncoder(snapshot);
    encoder.writeRoots();
    IntStream.range(0, snapshot.objects().count())
        .filter(id -> !isInvented(snapshot, id))
        .forEach(encoder::writeObject);
    encoder.fieldIds.forEach((name, id) -> encoder.add(4, TraceFiles.interned(id, name)));
    return TraceFiles.of(TraceFiles.packets(1, 4711, 10, encoder.graphs));
  }

  /** Android's hprof has arrays that its heap does not. */
  static boolean isInvented(Snapshot snapshot, int id) {
    return snapshot.objects().classOf(id).isArray() && snapshot.sizes().shallow(id) == 0;
  }

  private long idOf(int id) {
    return id == NONE || isInvented(snapshot, id) ? 0 : snapshot.objects().address(id) / 8;
  }

  private void add(int field, ProtoMessage entry) {
    if (graphs.get(graphs.size() - 1).size() > PACKET_BYTES) {
      graphs.add(new ProtoMessage());
    }
    graphs.get(graphs.size() - 1).message(field, entry);
  }

  /** They keep the dump's order, which decides among paths of one length. */
  private void writeRoots() {
    for (RootRecord root : snapshot.catalog().roots()) {
      long id = idOf(objects.idOf(root.address()));
      if (id != 0) {
        add(7, root(root.kind(), id));
      }
    }
  }

  static ProtoMessage root(RootKind kind, long... ids) {
    return new ProtoMessage().packed(1, ids).number(2, ROOT_TYPES.indexOf(kind.name()));
  }

  private void writeObject(int id) {
    ProtoMessage object = identified(id);
    HeapClass represented = objects.asClass(id);
    HeapClass type = objects.classOf(id);
    if (represented != null) {
      writeTypes(represented);
      addStatics(represented, object.number(2, typeId(represented) + 1));
    } else if (type.isArray()) {
      addElements(id, object.number(2, typeId(type)));
    } else {
      addFields(id, object.number(2, typeId(type)));
    }
    add(2, object);
  }

  private ProtoMessage identified(int id) {
    ProtoMessage object = new ProtoMessage();
    object.number(previousId == 0 ? 1 : 7, idOf(id) - previousId);
    previousId = idOf(id);
    int heap =
        List.of("", "app", "zygote", "image")
            .indexOf(Objects.requireNonNullElse(objects.heap(id), ""));
    if (heap > 0 && heap != previousHeap) {
      object.number(9, heap);
      previousHeap = heap;
    }
    return object;
  }

  private static long typeId(HeapClass type) {
    return 2L * type.index() + 1;
  }

  private long objectSize(HeapClass type) {
    boolean hasSample = objects.count(type) > 0 && !type.isArray();
    return hasSample ? snapshot.sizes().shallow(objects.firstOf(type)) : 0;
  }

  private void writeTypes(HeapClass type) {
    HeapClass superclass = type.superclass();
    long[] declared =
        type.declared().stream()
            .filter(ArtGraphEncoder::isListed)
            .mapToLong(field -> fieldId(type.name(), field.name()))
            .toArray();
    add(
        9,
        TraceFiles.type(typeId(type), type.name(), objectSize(type), declared)
            .number(5, superclass == null ? 0 : typeId(superclass))
            .number(8, idOf(type.loader())));
    add(9, TraceFiles.type(typeId(type) + 1, "java.lang.Class<" + type.name() + ">", 0));
  }

  private static boolean isListed(Field field) {
    return !field.isStatic()
        && field.type() == BasicType.OBJECT
        && !field.name().equals("shadow$_klass_")
        && !field.name().equals(RUNTIME_INTERNAL);
  }

  private long fieldId(String owner, String name) {
    return fieldIds.computeIfAbsent(
        "java.lang.Object " + owner + "." + name, absent -> fieldIds.size() + 1);
  }

  private void addStatics(HeapClass type, ProtoMessage object) {
    LongArrayList names = new LongArrayList();
    LongArrayList targets = new LongArrayList();
    for (Field field : type.statics()) {
      if (field.type() == BasicType.OBJECT && !field.name().endsWith("shadow$_klass_")) {
        boolean isOfClassObject = field.name().startsWith("$class$");
        names.add(
            fieldId(
                isOfClassObject ? "java.lang.Class" : type.name(),
                field.name().replace("$class$", "")));
        targets.add(idOf(objects.reference(NONE, field)));
      }
    }
    // Only HotSpot has these.
    long[] internal =
        Arrays.stream(
                new long[] {
                  requireNonNull(type.record()).signers(),
                  requireNonNull(type.record()).protectionDomain()
                })
            .map(address -> idOf(objects.idOf(address)))
            .filter(target -> target != 0)
            .toArray();
    object.number(3, snapshot.sizes().shallow(type.objectId()));
    addReferences(
        object.packed(4, names.toLongArray()).packed(10, internal), targets.toLongArray());
  }

  private void addElements(int array, ProtoMessage object) {
    BasicType element = requireNonNull(objects.classOf(array).elementType());
    int width = element.width(4);
    object.number(3, (width == 8 ? 16 : 12) + (long) width * objects.length(array));
    if (element == BasicType.OBJECT) {
      addReferences(object, elementsOf(array));
    }
  }

  private long[] elementsOf(int array) {
    return IntStream.range(0, objects.length(array))
        .mapToLong(index -> idOf(objects.referenceAt(array, index)))
        .toArray();
  }

  private void addFields(int id, ProtoMessage object) {
    HeapClass type = objects.classOf(id);
    if (snapshot.sizes().shallow(id) != objectSize(type)) {
      object.number(3, snapshot.sizes().shallow(id));
    }
    int internal = objects.field(RUNTIME_INTERNAL).reference(id);
    if (internal != NONE) {
      object.packed(10, elementsOf(internal));
    }
    if (type.name().equals("libcore.util.NativeAllocationRegistry")) {
      object.number(8, objects.field("size").number(id, 0));
    }
    addReferences(
        object,
        type.fields().stream()
            .filter(ArtGraphEncoder::isListed)
            .mapToLong(field -> idOf(objects.reference(id, field)))
            .toArray());
  }

  private static void addReferences(ProtoMessage object, long[] targets) {
    long base = Arrays.stream(targets).filter(target -> target != 0).min().orElse(1) - 1;
    object.packed(5, Arrays.stream(targets).map(id -> id == 0 ? 0 : id - base).toArray());
    if (base != 0) {
      object.number(6, base);
    }
  }
}
