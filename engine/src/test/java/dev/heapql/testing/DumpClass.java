package dev.heapql.testing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A class of a dump under construction. */
public final class DumpClass extends DumpObject {
  record Field(DumpClass owner, ValueType type, String name) {}

  private record Static(ValueType type, Object value) {}

  private static final int CLASS_DUMP = 0x20;

  /** A plausible size for an ART class object, before its statics. */
  private static final int ART_CLASS_BYTES = 224;

  private final String name;
  private final DumpClass superclass;
  private final List<Field> fields = new ArrayList<>();
  private final Map<String, Static> statics = new LinkedHashMap<>();
  private DumpObject loader;
  private DumpObject signers;
  private DumpObject protectionDomain;
  private boolean unrooted;

  DumpClass(DumpBuilder dump, String name, DumpClass superclass, String... declarations) {
    super(dump, dump.allocateClass());
    this.name = name;
    this.superclass = superclass;
    for (String declaration : declarations) {
      String[] words = declaration.split(" ", 2);
      ValueType type = words.length == 1 ? ValueType.OBJECT : ValueType.named(words[0]);
      fields.add(new Field(this, type, words[words.length - 1]));
    }
  }

  /** The name as Java source spells it, with {@code $} before a nested class. */
  public String name() {
    return name;
  }

  /** Defines a subclass, with fields declared as in {@link DumpBuilder#defineClass}. */
  public DumpClass subclass(String name, String... fields) {
    return new DumpClass(dump, name, this, fields);
  }

  /** A new instance whose fields are all zero or null. */
  public DumpInstance newInstance() {
    return new DumpInstance(dump, this, dump.allocate(instanceSize()));
  }

  /** A new instance with values for the leading fields: this class's own, then inherited ones. */
  public DumpInstance newInstance(Object... values) {
    DumpInstance instance = newInstance();
    List<Field> all = allFields();
    for (int i = 0; i < values.length; i++) {
      instance.set(all.get(i), values[i]);
    }
    return instance;
  }

  /** A new array of this class. Strings and boxes among the elements are allocated. */
  public DumpArray newArray(Object... elements) {
    DumpClass arrayClass = dump.library.arrayOf(this);
    DumpArray array = new DumpArray(dump, arrayClass, ValueType.OBJECT, elements.length);
    for (int i = 0; i < elements.length; i++) {
      array.set(i, elements[i]);
    }
    return array;
  }

  /** Declares or changes a static field. A box makes it primitive, and all else a reference. */
  public DumpClass setStatic(String field, Object value) {
    ValueType type = ValueType.of(value);
    statics.put(field, new Static(type, dump.storable(type, value)));
    return this;
  }

  /** Gives this class a loader. Only Dalvik then still roots it. */
  public DumpClass loadedBy(DumpObject loader) {
    this.loader = loader;
    return this;
  }

  public DumpClass signedBy(DumpObject signers, DumpObject protectionDomain) {
    this.signers = signers;
    this.protectionDomain = protectionDomain;
    return this;
  }

  /** Leaves out the sticky-class root that a class without a loader would get. */
  public DumpClass unrooted() {
    unrooted = true;
    return this;
  }

  /** Adds the {@code byte[]} that Android invents, one byte past the class, for its own data. */
  public DumpClass withOverhead(int bytes) {
    String field = dump.vm.family() == Vm.Family.ART ? "$classOverhead" : "$staticOverhead";
    return setStatic(field, dump.inventArray(address() + 1, new byte[bytes]));
  }

  /** The bytes that the VM gives each instance. */
  public long instanceSize() {
    return dump.vm.aligned(dump.vm.instanceBytes(fieldBytes(dump.vm.referenceBytes())));
  }

  DumpObject loader() {
    return loader;
  }

  boolean isSticky() {
    return !unrooted && (loader == null || dump.vm.family() == Vm.Family.DALVIK);
  }

  /** In the order of an instance's record: this class's fields, then its superclass's. */
  List<Field> allFields() {
    List<Field> all = new ArrayList<>(fields);
    if (superclass != null) {
      all.addAll(superclass.allFields());
    }
    return all;
  }

  Field field(String field) {
    return allFields().stream()
        .filter(candidate -> candidate.name().equals(field))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException(name + " has no field " + field));
  }

  int fieldBytes(int referenceBytes) {
    return allFields().stream().mapToInt(field -> field.type().width(referenceBytes)).sum();
  }

  @Override
  void write(RecordBytes out) {
    out.u1(CLASS_DUMP).id(address()).u4(allocationTrace);
    for (DumpObject related : Arrays.asList(superclass, loader, signers, protectionDomain)) {
      out.value(ValueType.OBJECT, related);
    }
    int fieldBytes = fieldBytes(dump.vm.idBytes());
    out.id(0).id(0).u4(dump.vm.isAndroid() ? dump.vm.instanceBytes(fieldBytes) : fieldBytes);
    out.u2(0); // No constant pool.
    Map<String, Static> recorded = recordedStatics();
    out.u2(recorded.size());
    recorded.forEach(
        (field, held) ->
            out.id(dump.symbols.id(field)).u1(held.type().tag).value(held.type(), held.value()));
    out.u2(fields.size());
    fields.forEach(field -> out.id(dump.symbols.id(field.name())).u1(field.type().tag));
  }

  private Map<String, Static> recordedStatics() {
    Map<String, Static> recorded = new LinkedHashMap<>(statics);
    if (dump.vm.family() == Vm.Family.ART) {
      int bytes = statics.values().stream().mapToInt(held -> held.type().width(4)).sum();
      recorded.putIfAbsent("$class$classSize", new Static(ValueType.INT, ART_CLASS_BYTES + bytes));
    }
    return recorded;
  }
}
