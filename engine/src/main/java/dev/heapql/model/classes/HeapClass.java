package dev.heapql.model.classes;

import dev.heapql.hprof.BasicType;
import dev.heapql.hprof.ClassRecord;
import dev.heapql.hprof.DumpCatalog;
import dev.heapql.model.objects.HeapObjects;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A class of the dump. There is one for each class object, so two may have the same name. */
public final class HeapClass {
  /** The field in which R8 notes which of the classes that it merged an instance is of. */
  public static final String R8_CLASS_ID = "$r8$classId";

  private final int index;
  private final int objectId;
  private final @Nullable ClassRecord record;
  private final String dumpedName;
  private final String name;
  private final @Nullable BasicType elementType;
  private final DumpCatalog catalog;
  private final Names names;

  /** Set once, when all classes are known. */
  @Nullable HeapClass superclass;

  // Most queries look at few classes. A data race on these is benign: it only repeats a little
  // work.
  private @Nullable List<Field> declared;
  private @Nullable List<Field> instanceFields;
  private @Nullable List<String> formerSuperclasses;

  HeapClass(
      int index,
      @Nullable ClassRecord record,
      String dumpedName,
      DumpCatalog catalog,
      Names names) {
    this.index = index;
    this.objectId = record == null ? HeapObjects.NONE : catalog.addresses().idOf(record.address());
    this.record = record;
    this.dumpedName = dumpedName;
    this.catalog = catalog;
    this.names = names;
    String source = ClassNames.toSource(dumpedName);
    int brackets = source.indexOf("[]");
    this.name =
        brackets < 0
            ? names.className(source)
            : names.className(source.substring(0, brackets)) + source.substring(brackets);
    this.elementType = elementTypeOf(source);
  }

  private static @Nullable BasicType elementTypeOf(String name) {
    if (!name.endsWith("[]")) {
      return null;
    }
    for (BasicType type : BasicType.values()) {
      if (name.length() == type.name().length() + 2 && name.startsWith(type.javaName())) {
        return type;
      }
    }
    return BasicType.OBJECT;
  }

  /** Its index in {@link Classes#all()}, for tables of facts about classes. */
  public int index() {
    return index;
  }

  /** The class object, or {@link HeapObjects#NONE} for a class that the dump does not record. */
  public int objectId() {
    return objectId;
  }

  /** As in {@code java.util.HashMap$Node[]}. A hidden class's address is left out. */
  public String name() {
    return name;
  }

  /** The name before a mapping restored it. */
  public String obfuscatedName() {
    return ClassNames.toSource(dumpedName);
  }

  /** The name without its package, as in {@code HashMap$Node}. */
  public String simpleName() {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  public String packageName() {
    return name.substring(0, Math.max(0, name.lastIndexOf('.')));
  }

  /**
   * Whether it is a hidden class, which the VM generated, as for a lambda. Such classes often share
   * a name.
   */
  public boolean isHidden() {
    return ClassNames.isHidden(dumpedName);
  }

  /** The classes of the source that R8 merged into this one, as far as the mapping names them. */
  public List<String> mergedWith() {
    return names.mergedInto(obfuscatedName());
  }

  /** The superclasses that R8 merged into this class, known by the instance fields that it took. */
  public List<String> formerSuperclasses() {
    List<String> former = formerSuperclasses;
    if (former == null) {
      former =
          names.equals(Names.AS_DUMPED)
              ? List.of()
              : declared().stream()
                  .filter(field -> !field.isStatic() && !field.sourceClass().equals(name))
                  .map(Field::sourceClass)
                  .distinct()
                  .toList();
      formerSuperclasses = former;
    }
    return former;
  }

  /** Whether R8 also uses it for the instances of other classes. */
  public boolean hasMixedInstances() {
    return declared().stream().anyMatch(field -> field.name().equals(R8_CLASS_ID))
        || names.constructsOthers(obfuscatedName());
  }

  public @Nullable HeapClass superclass() {
    return superclass;
  }

  /** The class loader, or {@link HeapObjects#NONE} for the boot loader. */
  public int loader() {
    return loaderOf(record, catalog);
  }

  static int loaderOf(@Nullable ClassRecord record, DumpCatalog catalog) {
    return record == null || record.loader() == 0
        ? HeapObjects.NONE
        : catalog.addresses().idOf(record.loader());
  }

  /** The type of the elements, if this is the class of an array. */
  public @Nullable BasicType elementType() {
    return elementType;
  }

  public boolean isArray() {
    return elementType != null;
  }

  /** Whether this class or a superclass has the name. */
  public boolean isA(String className) {
    for (HeapClass type = this; type != null; type = type.superclass) {
      if (type.name.equals(className)) {
        return true;
      }
    }
    return false;
  }

  /** This class, then its superclasses. */
  public List<HeapClass> lineage() {
    List<HeapClass> lineage = new ArrayList<>();
    for (HeapClass type = this; type != null; type = type.superclass) {
      lineage.add(type);
    }
    return lineage;
  }

  /** The statics that this class declares. */
  public List<Field> statics() {
    return declared().stream().filter(Field::isStatic).toList();
  }

  /** The static of that name that this class declares. */
  public @Nullable Field staticField(String fieldName) {
    return find(statics(), fieldName);
  }

  /** The fields of an instance: this class's own, then each superclass's. */
  public List<Field> fields() {
    List<Field> fields = instanceFields;
    if (fields == null) {
      // Nothing says that the instances of a placeholder hold even what its superclass declares.
      fields = record == null ? List.of() : collectFields();
      instanceFields = fields;
    }
    return fields;
  }

  /** The field of an instance that the name means in this class's code. */
  public @Nullable Field field(String fieldName) {
    return find(fields(), fieldName);
  }

  /** The statics and instance fields that this class itself declares. */
  public List<Field> declared() {
    List<Field> fields = declared;
    if (fields == null) {
      fields = record == null ? List.of() : record.slots().stream().map(this::toField).toList();
      declared = fields;
    }
    return fields;
  }

  public @Nullable ClassRecord record() {
    return record;
  }

  private Field toField(ClassRecord.Slot slot) {
    String dumped = catalog.symbol(slot.nameId());
    String restored = names.fieldName(obfuscatedName(), dumped, slot.type());
    int dot = restored.equals(dumped) ? -1 : restored.lastIndexOf('.');
    return new Field(
        this,
        dot < 0 ? name : restored.substring(0, dot),
        restored.substring(dot + 1),
        slot.type(),
        slot.position(),
        slot.isStatic());
  }

  private List<Field> collectFields() {
    List<Field> fields = new ArrayList<>();
    long end = 0;
    for (HeapClass type : lineage()) {
      long start = end;
      for (Field field : type.declared()) {
        if (!field.isStatic()) {
          fields.add(field.shiftedBy(start));
          end += field.type().width(catalog.hprof().idSize());
        }
      }
    }
    return List.copyOf(fields);
  }

  private static @Nullable Field find(List<Field> fields, String fieldName) {
    for (Field field : fields) {
      if (field.name().equals(fieldName)) {
        return field;
      }
    }
    return null;
  }

  @Override
  public String toString() {
    return name;
  }
}
