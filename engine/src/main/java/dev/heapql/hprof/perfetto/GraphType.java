package dev.heapql.hprof.perfetto;

import dev.heapql.hprof.BasicType;
import dev.heapql.hprof.HprofOutput;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A type of the graph: what its message says, and what its objects add to that. */
final class GraphType {
  private static final int ID = 1;
  private static final int LOCATION_ID = 2;
  private static final int CLASS_NAME = 3;
  private static final int OBJECT_SIZE = 4;
  private static final int SUPERCLASS_ID = 5;
  private static final int REFERENCE_FIELD_ID = 6;
  private static final int CLASSLOADER_ID = 8;

  /** ART gives each class object a type of its own, called {@code java.lang.Class<Name>}. */
  private static final String OF_CLASS_OBJECT = "java.lang.Class<";

  // From its message.
  long id;
  long locationId;
  long objectSize;
  long superclassId;
  long loader;

  /** The reference fields that it declares, in the order in which its objects list them. */
  final LongArrayList listedFields = new LongArrayList();

  private String name = "";
  private @Nullable BasicType elementType;
  private boolean isOfClassObject;

  // From its objects.
  boolean hasInstances;
  boolean sizesVary;

  /** The fields that its instances name themselves, as all did before Android 12. */
  final LongSet namedByInstances = new LongLinkedOpenHashSet(0);

  final Set<CapturedField> capturedByAll = EnumSet.allOf(CapturedField.class);

  /** The id of its class object, or 0 if the graph has none. */
  long classObject;

  /** What the class object gives as its superclass, for a graph whose types do not tell. */
  long superclassObject;

  // From linking.
  @Nullable GraphType superclass;

  /** The id of its class record: that of its class object, or one that no object has. */
  long recordId;

  /** The fields that it declares besides those that it lists. */
  final LongArrayList unlistedFields = new LongArrayList();

  final List<CapturedField> capturedFields = new ArrayList<>(0);

  /** A type that the graph refers to and lacks. */
  GraphType() {}

  GraphType(String name) {
    setName(name);
  }

  static GraphType read(ProtoReader message) throws IOException {
    GraphType type = new GraphType();
    while (message.next()) {
      switch (message.field()) {
        case ID -> type.id = message.varint();
        case LOCATION_ID -> type.locationId = message.varint();
        case CLASS_NAME -> type.setName(message.string());
        case OBJECT_SIZE -> type.objectSize = GraphObject.readSize(message);
        case SUPERCLASS_ID -> type.superclassId = message.varint();
        case REFERENCE_FIELD_ID -> message.addVarints(type.listedFields);
        case CLASSLOADER_ID -> type.loader = message.varint();
        default -> {}
      }
    }
    if (!type.hasRoomForField()) {
      throw new IOException("no class has that many fields");
    }
    return type;
  }

  /** Empty if the graph lacks it. */
  String name() {
    return name;
  }

  /** Null unless it is the type of an array. */
  @Nullable BasicType elementType() {
    return elementType;
  }

  boolean isOfClassObject() {
    return isOfClassObject;
  }

  /** For the type of a class object, the name of the class that the object stands for. */
  String representedName() {
    return name.substring(OF_CLASS_OBJECT.length(), name.length() - 1);
  }

  boolean hasRoomForField() {
    return listedFields.size() + unlistedFields.size() + CapturedField.values().length
        < HprofOutput.MOST_FIELDS;
  }

  /** This type, then its superclasses. */
  List<GraphType> lineage() {
    List<GraphType> lineage = new ArrayList<>();
    for (GraphType type = this; type != null; type = type.superclass) {
      lineage.add(type);
    }
    return lineage;
  }

  void addInstance(GraphObject object) {
    hasInstances = true;
    sizesVary |= object.selfSize != 0;
    if (!capturedByAll.isEmpty()) {
      capturedByAll.retainAll(object.captured.keySet());
    }
    if (elementType == null && !object.fieldIds.isEmpty()) {
      namedByInstances.addAll(object.fieldIds);
    }
  }

  private void setName(String name) {
    this.name = name;
    this.isOfClassObject = name.startsWith(OF_CLASS_OBJECT) && name.endsWith(">");
    this.elementType =
        name.endsWith("[]")
            ? Arrays.stream(BasicType.values())
                .filter(type -> name.equals(type.javaName() + "[]"))
                .findFirst()
                .orElse(BasicType.OBJECT)
            : null;
  }
}
