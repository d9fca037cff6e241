package dev.heapql.model.objects;

import static java.util.Objects.requireNonNull;

import dev.heapql.hprof.AddressMap;
import dev.heapql.hprof.BasicType;
import dev.heapql.hprof.DumpCatalog;
import dev.heapql.hprof.Hprof;
import dev.heapql.hprof.PerfettoGraph;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.store.IntRanges;
import dev.heapql.store.LongColumn;
import dev.heapql.store.Stage;
import dev.heapql.work.Lazy;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads objects by id. Ids run from 0 in the order of addresses.
 *
 * <p>A <i>value</i> is null, a {@link Ref}, a Boolean, a Long, a Double, or for a {@code char} a
 * String. A reference to an object that the dump lacks reads as null.
 */
public final class HeapObjects {
  /** The id of no object. */
  public static final int NONE = AddressMap.ABSENT;

  private final DumpCatalog catalog;
  private final Hprof hprof;
  private final AddressMap addresses;
  private final Classes classes;
  private final HeapClass[] byIndex;
  private final int classClassIndex;
  private final LongColumn entries;
  private final LongColumn counts;
  private final LongColumn firstIds;
  private final LongColumn lastIds;
  private final Map<String, NamedField> namedFields = new ConcurrentHashMap<>();
  private final Lazy<Optional<Masking>> masking = new Lazy<>(this::detectMasking);
  private final RecordPrefetcher prefetcher;
  private final boolean hidesSecrets;

  /** Null unless the dump is a redacted copy. */
  private final @Nullable Redaction redaction;

  public HeapObjects(DumpCatalog catalog, Classes classes, Stage stage, boolean hidesSecrets) {
    this.hidesSecrets = hidesSecrets;
    this.redaction = catalog.redactionMark().map(mark -> new Redaction(mark, classes)).orElse(null);
    this.catalog = catalog;
    this.hprof = catalog.hprof();
    this.addresses = catalog.addresses();
    this.classes = classes;
    this.byIndex = classes.all().toArray(new HeapClass[0]);
    this.classClassIndex = classes.classClass().index();
    this.entries = stage.longs("entries");
    this.prefetcher = new RecordPrefetcher(hprof, entries);
    this.counts = stage.longs("counts");
    this.firstIds = stage.longs("firstIds");
    this.lastIds = stage.longs("lastIds");
  }

  public int count() {
    return addresses.size();
  }

  /** The number of objects of exactly this class, reachable or not. */
  public int count(HeapClass type) {
    return (int) counts.get(type.index());
  }

  /** The lowest id among the objects of a class that has some. */
  public int firstOf(HeapClass type) {
    return (int) firstIds.get(type.index());
  }

  /** Ids that cover all instances of some classes. */
  public record Range(int start, int length) {}

  public Range rangeOf(ClassSet types) {
    int first = count();
    int last = -1;
    for (HeapClass type : types.list()) {
      if (count(type) > 0) {
        first = Math.min(first, firstOf(type));
        last = Math.max(last, (int) lastIds.get(type.index()));
      }
    }
    return new Range(first, Math.max(0, last + 1 - first));
  }

  /** The object at an address, or {@link #NONE}. */
  public int idOf(long address) {
    return address == 0 ? NONE : addresses.idOf(address);
  }

  public long address(int id) {
    return hprof.address(record(id));
  }

  public HeapClass classOf(int id) {
    return byIndex[classIndex(id)];
  }

  public int classIndex(int id) {
    return classIndexIn(entries.get(id));
  }

  public int[] classIndexes(int[] ids) {
    long[] found = entries(ids);
    int[] indexes = new int[ids.length];
    for (int i = 0; i < indexes.length; i++) {
      indexes[i] = classIndexIn(found[i]);
    }
    return indexes;
  }

  private int classIndexIn(long entry) {
    return ObjectEntry.isClass(entry) ? classClassIndex : ObjectEntry.classIndex(entry);
  }

  /** The class that an object stands for, if it is a class object. */
  public @Nullable HeapClass asClass(int id) {
    long entry = entries.get(id);
    return ObjectEntry.isClass(entry) ? byIndex[ObjectEntry.classIndex(entry)] : null;
  }

  /** The instances of these classes, reachable or not, in order. Found on all threads. */
  public int[] instancesOf(ClassSet types) {
    Range range = rangeOf(types);
    IntArrayList all = new IntArrayList();
    Parallel.mapBlocks(
            range.length(),
            (from, to) -> instancesOf(types, range.start() + from, range.start() + to))
        .forEach(all::addAll);
    return all.toIntArray();
  }

  /** The instances of these classes, or of subclasses, that have this name. */
  public int[] instancesOf(String className) {
    return instancesOf(classes.subclassesOf(className));
  }

  public IntArrayList instancesOf(ClassSet types, int from, int to) {
    IntArrayList found = new IntArrayList();
    for (int id = from; id < to; id++) {
      if (types.contains(classIndex(id))) {
        found.add(id);
      }
    }
    return found;
  }

  /** A reader of the field with the first of these names that an object's class has. */
  public NamedField field(String... spellings) {
    return namedFields.computeIfAbsent(
        String.join(" ", spellings), key -> new NamedField(this, classes, spellings));
  }

  /** An instance's fields, with a shadowed one named {@code Base::name}; or a class's statics. */
  public Map<String, Field> fieldsByName(int id) {
    HeapClass represented = asClass(id);
    Map<String, Field> named = new LinkedHashMap<>();
    for (Field field : represented != null ? represented.statics() : classOf(id).fields()) {
      named.put(
          named.containsKey(field.name())
              ? field.owner().simpleName() + "::" + field.name()
              : field.name(),
          field);
    }
    return named;
  }

  /** Whether the object has the fields of {@link #classOf}. A class object has only statics. */
  public boolean hasInstanceFields(int id) {
    return !ObjectEntry.isClass(entries.get(id));
  }

  /** A field of {@code classOf(id)}, or any static, for which the id is ignored. */
  public @Nullable Object value(int id, Field field) {
    return isHidden(id, field) ? null : box(bits(id, field), field.type());
  }

  /**
   * Whether {@link #value} may give null for a number or a character, since this is the view
   * without secrets or a redacted copy.
   */
  public boolean isHidden(Field field) {
    return hidesSecrets ? field.mayBeSecret() : redaction != null && redaction.removes(field);
  }

  /** Whether it does so for one object. A copy has a few objects whole. */
  public boolean isHidden(int id, Field field) {
    return hidesSecrets ? field.mayBeSecret() : isRemoved(id, field);
  }

  /** Whether even the {@link #bits} of a field are gone. */
  boolean isRemoved(int id, Field field) {
    return redaction != null
        && redaction.removes(field)
        && (field.isStatic() || !redaction.isWhole(address(id)));
  }

  /** Present if the dump is a redacted copy. */
  public Optional<Redaction> redaction() {
    return Optional.ofNullable(redaction);
  }

  public int reference(int id, Field field) {
    return field.type() == BasicType.OBJECT ? idOf(bits(id, field)) : NONE;
  }

  /**
   * The value as {@link Hprof#value} gives it, even if it is hidden: for structure, not to show. A
   * redacted copy has 0 for what it lacks.
   */
  public long bits(int id, Field field) {
    long offset = field.isStatic() ? field.position() : offsetIn(entries.get(id), field);
    return hprof.value(offset, field.type());
  }

  /** The {@link #bits} of an instance field of many objects that all have it. */
  public long[] bits(int[] ids, Field field) {
    long[] bits = entries(ids);
    for (int i = 0; i < bits.length; i++) {
      bits[i] = hprof.value(offsetIn(bits[i], field), field.type());
    }
    return bits;
  }

  /** The {@link #reference} in an instance field of many objects that all have it. */
  public int[] references(int[] ids, Field field) {
    long[] found = bits(ids, field);
    int[] targets = new int[ids.length];
    for (int i = 0; i < targets.length; i++) {
      targets[i] = idOf(found[i]);
    }
    return targets;
  }

  /** Where in the dump the value of an instance's field is. */
  long offsetIn(long entry, Field field) {
    return hprof.instanceFields(ObjectEntry.record(entry)) + field.position();
  }

  /** The objects that the first so many of some offsets in the dump refer to. It reuses those. */
  int[] referencesAt(long[] offsets, int count) {
    long[] addressesFound = offsets;
    for (int i = 0; i < count; i++) {
      addressesFound[i] = hprof.id(offsets[i]);
    }
    int[] targets = new int[count];
    int found = 0;
    for (int i = 0; i < count; i++) {
      targets[found] = idOf(addressesFound[i]);
      found += targets[found] == NONE ? 0 : 1;
    }
    return Arrays.copyOf(targets, found);
  }

  /**
   * The value of a static, in the first loaded class of that name that has it. The view does not
   * hide it, but a redacted copy may lack it.
   */
  public @Nullable Object staticValue(String className, String fieldName) {
    for (HeapClass type : classes.named(className)) {
      Field field = type.staticField(fieldName);
      if (field != null && !classes.isUnloaded(type)) {
        return isRemoved(NONE, field) ? null : box(bits(NONE, field), field.type());
      }
    }
    return null;
  }

  /** The length of an array. */
  public int length(int array) {
    return lengthIn(entries.get(array));
  }

  /** Whether an array's length is its real one. In a heap graph it may contradict the size. */
  public boolean hasKnownLength(int array) {
    if (!classes.areOfHeapGraph()) {
      return true;
    }
    BasicType element = requireNonNull(classOf(array).elementType());
    long elements = (long) length(array) * PerfettoGraph.elementBytes(element);
    return hprof.recordedSize(record(array)) == PerfettoGraph.arrayHeaderBytes(element) + elements;
  }

  public int lengthIn(long entry) {
    int length = ObjectEntry.shortLength(entry);
    return length >= 0 ? length : hprof.arrayLength(ObjectEntry.record(entry));
  }

  /**
   * Whether the dump has an array's elements. Those of primitives may have been left out by the
   * writer, or stripped or masked by a tool. The view without secrets has none, and a redacted copy
   * only those of some names.
   */
  public boolean hasElements(int array) {
    long entry = entries.get(array);
    if (classIn(entry).elementType() == BasicType.OBJECT) {
      return true;
    }
    if (hidesSecrets || classes.areOfHeapGraph()) {
      return lengthIn(entry) == 0;
    }
    if (redaction != null) {
      return lengthIn(entry) == 0 || redaction.isWhole(address(array));
    }
    Optional<Masking> mask = masking.get();
    return hprof.hasElements(ObjectEntry.record(entry))
        && (mask.isEmpty() || !mask.get().covers(array));
  }

  /** Why an array would lack its elements. */
  public ContentState contentState() {
    if (hidesSecrets) {
      return ContentState.HIDDEN;
    }
    if (redaction != null) {
      return ContentState.REDACTED;
    }
    if (classes.areOfHeapGraph()) {
      return ContentState.ABSENT;
    }
    if (catalog.facts().stripped()) {
      return ContentState.STRIPPED;
    }
    return masking.get().isPresent() ? ContentState.MASKED : ContentState.PRESENT;
  }

  private Optional<Masking> detectMasking() {
    if (catalog.facts().stripped()) {
      return Optional.empty();
    }
    StoredArrays arrays = new StoredArrays(hprof, this);
    return new MaskDetector(classes, this, arrays)
        .fillerOfStrings()
        .map(filler -> new Masking(classes, this, arrays, filler));
  }

  /** An element of an array, as a value. The index must be within its length. */
  public @Nullable Object element(int array, int index) {
    BasicType type = requireNonNull(classOf(array).elementType());
    return hasElements(array)
        ? box(hprof.value(elementOffset(array, type, index), type), type)
        : null;
  }

  /** An element of an array of objects. The index must be within its length. */
  public int referenceAt(int array, int index) {
    return idOf(hprof.id(elementOffset(array, BasicType.OBJECT, index)));
  }

  /** Some elements of a primitive array that {@link #hasElements}, most significant byte first. */
  public byte[] elementBytes(int array, int from, int count) {
    BasicType type = requireNonNull(classOf(array).elementType());
    return hprof.bytes(
        elementOffset(array, type, from), Math.multiplyExact(count, type.width(hprof.idSize())));
  }

  /** The Android heap that an object is in, or null if the dump names none for it. */
  public @Nullable String heap(int id) {
    return catalog.heapAt(record(id));
  }

  /** The serial number of the stack trace at which an object was allocated. */
  public int allocationTrace(int id) {
    return classes.areOfHeapGraph() ? 0 : hprof.allocationTrace(record(id));
  }

  /** As in {@code java.util.HashMap@0x7ff1c2d0}. */
  public String describe(int id) {
    return classOf(id).name() + "@0x" + Long.toHexString(address(id));
  }

  public RecordPrefetcher prefetcher() {
    return prefetcher;
  }

  /** The {@link #entry} of each. Those of a scan, whose ids are consecutive, are copied at once. */
  public long[] entries(int[] ids) {
    long[] found = new long[ids.length];
    if (ids.length > 1 && IntRanges.isSurelyRange(ids)) {
      entries.copyTo(ids[0], found);
      return found;
    }
    for (int i = 0; i < ids.length; i++) {
      found[i] = entries.get(ids[i]);
    }
    return found;
  }

  /** For a loop that needs several facts of an object, and so reads its entry just once. */
  public long entry(int id) {
    return entries.get(id);
  }

  /** An object's class or, for a class object, the class that it stands for. */
  public HeapClass classIn(long entry) {
    return byIndex[ObjectEntry.classIndex(entry)];
  }

  public long record(int id) {
    return ObjectEntry.record(entries.get(id));
  }

  private long elementOffset(int array, BasicType type, int index) {
    long first =
        type == BasicType.OBJECT
            ? hprof.objectArrayElements(record(array))
            : hprof.primitiveArrayElements(record(array));
    return first + (long) index * type.width(hprof.idSize());
  }

  private @Nullable Object box(long bits, BasicType type) {
    return switch (type) {
      case OBJECT -> Ref.orNull(idOf(bits));
      case BOOLEAN -> bits != 0;
      case CHAR -> String.valueOf((char) bits);
      // By way of its digits, so that 0.1f prints as 0.1 and equals the literal 0.1.
      case FLOAT -> Double.valueOf(Float.toString(Float.intBitsToFloat((int) bits)));
      case DOUBLE -> Double.longBitsToDouble(bits);
      case BYTE, SHORT, INT, LONG -> bits;
    };
  }
}
