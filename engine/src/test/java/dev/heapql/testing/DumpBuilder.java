package dev.heapql.testing;

import dev.heapql.testing.Framing.Section;
import java.lang.reflect.Array;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Writes a tiny heap dump that a test declares.
 *
 * <pre>{@code
 * DumpBuilder dump = DumpBuilder.hotSpot();
 * DumpClass node = dump.defineClass("com.example.Node", "String name", "int weight", "next");
 * DumpInstance first = node.newInstance("first", 1);
 * first.set("next", node.newInstance("second", 2, first));
 * dump.root(RootTag.JNI_GLOBAL, first);
 * Path file = dump.writeTo(folder.resolve("cycle.hprof"));
 * }</pre>
 *
 * <p>Objects lie end to end at the addresses that the VM would give them. Wherever a reference is
 * expected, a Java string, box or primitive array may be given, and is allocated anew. Odd and
 * damaged dumps come from {@link #framing()}, {@link #toFile()} and the objects' own methods.
 */
public final class DumpBuilder {
  /** When every built dump claims to have been taken. */
  public static final Instant TIMESTAMP = Instant.parse("2024-05-06T07:08:09Z");

  /** Classes lie apart from other objects, each with room for statics that are declared later. */
  private static final int CLASS_STRIDE = 0x400;

  private static final int CLASS_REGION = 0x100_0000;

  final Vm vm;
  final Symbols symbols;
  final CoreLibrary library;
  private final Framing framing;
  private final List<DumpClass> classes = new ArrayList<>();
  private final List<DumpObject> objects = new ArrayList<>();
  private final List<SubRecord> rootsAndRawRecords = new ArrayList<>();
  private final List<List<SubRecord>> earlierSnapshots = new ArrayList<>();
  private final RecordBytes rawRecords;
  private long nextClassAddress;
  private long nextAddress;
  private String heap;
  private int threads;

  private DumpBuilder(Vm vm, long firstAddress, StringLayout strings) {
    this.vm = vm;
    symbols = new Symbols(vm);
    library = new CoreLibrary(this, strings);
    framing = new Framing(vm, symbols);
    rawRecords = new RecordBytes(vm.idBytes());
    nextClassAddress = firstAddress - CLASS_REGION;
    nextAddress = firstAddress;
    heap = vm.isAndroid() ? "app" : null;
    classNamed("java.lang.Class");
  }

  /** A 64-bit HotSpot with its defaults: 12-byte headers and compressed references. */
  public static DumpBuilder hotSpot() {
    return hotSpot(12, 4, 8);
  }

  /** A 64-bit HotSpot with another layout. */
  public static DumpBuilder hotSpot(int headerBytes, int referenceBytes, int alignment) {
    Vm vm = new Vm(Vm.Family.HOTSPOT, 8, headerBytes, referenceBytes, alignment);
    long firstAddress = referenceBytes == 4 ? 0x7_0000_0000L : 0x7f00_0000_0000L;
    return new DumpBuilder(vm, firstAddress, StringLayout.COMPACT);
  }

  /** A 32-bit HotSpot. Its 4-byte ids have the top bit set. */
  public static DumpBuilder hotSpot32() {
    return new DumpBuilder(new Vm(Vm.Family.HOTSPOT, 4, 8, 4, 8), 0x9000_0000L, StringLayout.CHARS);
  }

  /** Android 8 or later. */
  public static DumpBuilder art() {
    Vm vm = new Vm(Vm.Family.ART, 4, 8, 4, 8);
    return new DumpBuilder(vm, 0x12c0_0000L, StringLayout.ART_COMPRESSED);
  }

  /** Android 4.4 or earlier. Its 4-byte ids have the top bit set. */
  public static DumpBuilder dalvik() {
    Vm vm = new Vm(Vm.Family.DALVIK, 4, 8, 4, 8);
    return new DumpBuilder(vm, 0xb100_0000L, StringLayout.CHARS_WITH_OFFSET);
  }

  /** Chooses another layout of strings, before the first one is made. */
  public DumpBuilder withStrings(StringLayout layout) {
    if (findClass("java.lang.String").isPresent()) {
      throw new IllegalStateException("java.lang.String is already defined");
    }
    library.strings = layout;
    return this;
  }

  /** Puts the next object at this address, aligned or not, and later ones after it. */
  public DumpBuilder at(long address) {
    nextAddress = address;
    return this;
  }

  /** Puts later objects in one of Android's heaps: "app", "image" or "zygote". */
  public DumpBuilder inHeap(String name) {
    heap = name;
    return this;
  }

  /**
   * Defines a subclass of {@code Object}, even if there is already a class of that name.
   *
   * @param fields each a type and a name, as in {@code "int size"}; a bare name is a reference
   */
  public DumpClass defineClass(String name, String... fields) {
    return classNamed("java.lang.Object").subclass(name, fields);
  }

  /**
   * The first class of this name. Arrays and the platform classes that this builder's methods use
   * are defined on demand; define one earlier to give it other fields.
   */
  public DumpClass classNamed(String name) {
    return findClass(name).orElseGet(() -> library.define(name));
  }

  /** A plain {@code Object}. */
  public DumpInstance object() {
    return classNamed("java.lang.Object").newInstance();
  }

  public DumpInstance string(String text) {
    return library.string(text);
  }

  /** The box of a primitive value. */
  public DumpInstance box(Object value) {
    return classNamed(value.getClass().getName()).newInstance().set("value", value);
  }

  /** Defines an enum whose constants are its statics, and gives them by name. */
  public Map<String, DumpInstance> defineEnum(String name, String... constants) {
    DumpClass type = classNamed("java.lang.Enum").subclass(name);
    Map<String, DumpInstance> byName = new LinkedHashMap<>();
    for (String constant : constants) {
      byName.put(constant, type.newInstance(constant, byName.size()));
      type.setStatic(constant, byName.get(constant));
    }
    return byName;
  }

  /** An {@code Object[]}. */
  public DumpArray objectArray(Object... elements) {
    return classNamed("java.lang.Object").newArray(elements);
  }

  /** A copy of a Java array of primitives. */
  public DumpArray primitiveArray(Object javaArray) {
    String element = javaArray.getClass().getComponentType().getName();
    return fill(emptyArray(element, Array.getLength(javaArray)), javaArray);
  }

  /** An array of zeros or nulls, such as of {@code "long"}. Even gigabytes of it cost nothing. */
  public DumpArray emptyArray(String elementType, long length) {
    return new DumpArray(
        this, classNamed(elementType + "[]"), ValueType.named(elementType), length);
  }

  /** An array that takes no room in the heap, as Android invents within other objects. */
  public DumpArray inventArray(long address, Object javaArray) {
    String element = javaArray.getClass().getComponentType().getName();
    DumpClass type = classNamed(element + "[]");
    int length = Array.getLength(javaArray);
    return fill(new DumpArray(this, type, ValueType.named(element), length, address), javaArray);
  }

  public DumpInstance arrayList(Object... elements) {
    return classNamed("java.util.ArrayList").newInstance(objectArray(elements), elements.length);
  }

  public DumpInstance hashMap(Map<?, ?> entries) {
    return library.hashMap(entries);
  }

  /** A class loader, for {@link DumpClass#loadedBy}. Nothing holds it yet. */
  public DumpInstance loader(String name) {
    return classNamed("java.lang.ClassLoader").newInstance().set("name", name);
  }

  public DumpInstance softReference(Object referent) {
    return reference("SoftReference", referent);
  }

  public DumpInstance weakReference(Object referent) {
    return reference("WeakReference", referent);
  }

  public DumpInstance phantomReference(Object referent) {
    return reference("PhantomReference", referent);
  }

  /** The reference by which the VM remembers to finalize an object. */
  public DumpInstance finalReference(Object referent) {
    return reference(vm.isAndroid() ? "FinalizerReference" : "Finalizer", referent);
  }

  /** Starts a plain {@code Thread}. */
  public DumpThread thread(String name) {
    return start(classNamed("java.lang.Thread").newInstance().set("name", name));
  }

  /** Makes a running thread of an object that the test has laid out itself. */
  public DumpThread start(DumpInstance thread) {
    return new DumpThread(this, thread, ++threads);
  }

  /** Adds a root, and gives back its object. If the kind names a thread, it is an unknown one. */
  public <T extends DumpObject> T root(RootTag tag, T object) {
    root(tag, object, Integer.MAX_VALUE, -1);
    return object;
  }

  void root(RootTag tag, DumpObject object, int threadSerial, int detail) {
    rawSubRecord(Section.ROOTS, out -> tag.write(out, object.address(), threadSerial, detail));
  }

  /** Adds any bytes, tag included, to the end of a section of the heap. */
  public void rawSubRecord(Section section, Consumer<RecordBytes> content) {
    rootsAndRawRecords.add(encode(section, null, content));
  }

  /** Adds a top-level record after the names. */
  public void rawRecord(int tag, Consumer<RecordBytes> body) {
    rawRecords.record(tag, body);
  }

  /** Records the heap as it is now. The file holds each such dump, and then the final heap. */
  public void snapshot() {
    earlierSnapshots.add(encodeHeap());
  }

  /** The order and segments of the records, to be changed before writing. */
  public Framing framing() {
    return framing;
  }

  /** The dump as it is now, to be cut, patched or packed. */
  public DumpFile toFile() {
    List<List<SubRecord>> snapshots = new ArrayList<>(earlierSnapshots);
    snapshots.add(encodeHeap());
    return framing.frame(
        snapshots,
        out -> {
          symbols.write(out, classes);
          out.bytes(rawRecords.toArray());
        });
  }

  /** Saves the dump as it is now, and gives back {@code file}. */
  public Path writeTo(Path file) {
    return toFile().writeTo(file);
  }

  List<DumpClass> classes() {
    return classes;
  }

  Optional<DumpClass> findClass(String name) {
    return classes.stream().filter(type -> type.name().equals(name)).findFirst();
  }

  String currentHeap() {
    return heap;
  }

  void add(DumpObject object) {
    objects.add(object);
    if (object instanceof DumpClass type) {
      classes.add(type);
    }
    if (heap != null) {
      symbols.id(heap);
    }
  }

  long allocate(long bytes) {
    long address = nextAddress;
    nextAddress = vm.aligned(address + bytes);
    return address;
  }

  long allocateClass() {
    nextClassAddress += CLASS_STRIDE;
    return nextClassAddress;
  }

  /** What a slot of this type holds for a value, which is allocated if it has to be. */
  Object storable(ValueType type, Object value) {
    if (type != ValueType.OBJECT || value == null || value instanceof DumpObject) {
      return value;
    }
    if (value instanceof String text) {
      return string(text);
    }
    return value.getClass().isArray() ? primitiveArray(value) : box(value);
  }

  private DumpInstance reference(String simpleName, Object referent) {
    return classNamed("java.lang.ref." + simpleName).newInstance().set("referent", referent);
  }

  private static DumpArray fill(DumpArray array, Object javaArray) {
    for (int i = 0; i < Array.getLength(javaArray); i++) {
      array.set(i, Array.get(javaArray, i));
    }
    return array;
  }

  private List<SubRecord> encodeHeap() {
    List<SubRecord> records = new ArrayList<>();
    for (DumpObject object : objects) {
      Section section = object instanceof DumpClass ? Section.CLASSES : Section.OBJECTS;
      records.addAll(Collections.nCopies(object.copies, encode(section, object, object::write)));
      if (object instanceof DumpClass type && type.isSticky()) {
        records.add(
            encode(
                Section.ROOTS, null, out -> RootTag.STICKY_CLASS.write(out, type.address(), 0, 0)));
      }
    }
    records.addAll(rootsAndRawRecords);
    return records;
  }

  private SubRecord encode(Section section, DumpObject object, Consumer<RecordBytes> content) {
    RecordBytes out = new RecordBytes(vm.idBytes());
    content.accept(out);
    return new SubRecord(
        section, object, out.toArray(), object == null ? 0 : object.trailingZeros());
  }
}
