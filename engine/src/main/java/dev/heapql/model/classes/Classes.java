package dev.heapql.model.classes;

import static java.util.Objects.requireNonNull;

import dev.heapql.ErrorCode;
import dev.heapql.hprof.BasicType;
import dev.heapql.hprof.ClassRecord;
import dev.heapql.hprof.DumpCatalog;
import dev.heapql.hprof.RootKind;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.ObjectEntry;
import dev.heapql.work.Amounts;
import dev.heapql.work.InputError;
import dev.heapql.work.Job;
import dev.heapql.work.Lazy;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All classes of a snapshot, with placeholders for those that its objects need and it lacks. */
public final class Classes {
  /** No compiler comes near this. A deeper hierarchy, or one with a cycle, is damage. */
  private static final int MAX_DEPTH = 1000;

  private final List<HeapClass> all = new ArrayList<>();
  private final Long2IntOpenHashMap indexByAddress = new Long2IntOpenHashMap();
  private final Map<String, List<HeapClass>> byName = new HashMap<>();
  private final Map<BasicType, HeapClass> primitiveArrays = new EnumMap<>(BasicType.class);
  private final DumpCatalog catalog;
  private final Names names;
  private final Set<Integer> foreignLoaders;
  private final int recordedCount;
  private final HeapClass classClass;
  private final HeapClass unknownInstance;
  private final HeapClass unknownArray;
  private final Lazy<Set<HeapClass>> unloaded = new Lazy<>(this::findUnloaded);
  private final Lazy<Set<String>> mergedAway = new Lazy<>(this::findMergedAway);
  private final Lazy<Map<String, List<Field>>> fieldsByName = new Lazy<>(this::indexFields);
  private int brokenHierarchies;
  private int unnamed;

  /**
   * @param foreignLoaders those to whose classes the names do not apply
   */
  public Classes(DumpCatalog catalog, Names names, Set<Integer> foreignLoaders) {
    this.foreignLoaders = foreignLoaders;
    this.catalog = catalog;
    this.names = names;
    indexByAddress.defaultReturnValue(-1);
    addAll(catalog.classes());
    this.recordedCount = all.size();
    addAll(catalog.classesWithoutObjects());
    if (all.size() > ObjectEntry.MAX_CLASSES) {
      throw new InputError(
          ErrorCode.LIMIT_EXCEEDED,
          String.format(
              Locale.ROOT,
              "the dump has more than the limit of %,d classes",
              ObjectEntry.MAX_CLASSES));
    }
    linkSuperclasses();
    this.classClass = recordedOrPlaceholder("java.lang.Class");
    this.unknownInstance = placeholder("<unknown>");
    this.unknownArray = placeholder("<unknown>[]");
    for (BasicType type : BasicType.values()) {
      primitiveArrays.put(
          type,
          type == BasicType.OBJECT ? unknownArray : recordedOrPlaceholder(type.javaName() + "[]"));
    }
  }

  public List<HeapClass> all() {
    return Collections.unmodifiableList(all);
  }

  /** The classes that have a class object. */
  public List<HeapClass> recorded() {
    return all().subList(0, recordedCount);
  }

  /** Whether they are a heap graph's, and so lack nearly all of their primitive fields. */
  public boolean areOfHeapGraph() {
    return catalog.perfettoGraph().isPresent();
  }

  public int count() {
    return all.size();
  }

  /** Every loader's copy of the class with this full name. */
  public List<HeapClass> named(String name) {
    return byName.getOrDefault(name, List.of());
  }

  /**
   * Whether the VM has dropped the class, and only its record is left. A loader has one class of a
   * name, so of several copies without a loader those that are no roots are gone.
   */
  public boolean isUnloaded(HeapClass type) {
    return type.loader() == HeapObjects.NONE
        && named(type.name()).size() > 1
        && unloaded.get().contains(type);
  }

  public Set<String> names() {
    return Collections.unmodifiableSet(byName.keySet());
  }

  /** The statics and instance fields of this name, as the classes that declare them have them. */
  public List<Field> fieldsNamed(String name) {
    return fieldsByName.get().getOrDefault(name, List.of());
  }

  /** The names of the classes that R8 merged into those of the dump. */
  public Set<String> namesMergedAway() {
    return mergedAway.get();
  }

  /** The classes with this name, and their subclasses. */
  public ClassSet subclassesOf(String name) {
    return where(type -> type.isA(name));
  }

  public ClassSet where(Predicate<HeapClass> test) {
    return new ClassSet(this, test);
  }

  /** A memoized function of the class. */
  public <T> PerClass<T> table(Function<HeapClass, T> compute) {
    return new PerClass<>(count(), compute);
  }

  /** {@code java.lang.Class}. */
  public HeapClass classClass() {
    return classClass;
  }

  public @Nullable HeapClass at(long address) {
    int index = indexByAddress.get(address);
    return index < 0 ? null : all.get(index);
  }

  public HeapClass arrayOf(BasicType type) {
    return requireNonNull(primitiveArrays.get(type));
  }

  public HeapClass unknownInstance() {
    return unknownInstance;
  }

  public HeapClass unknownArray() {
    return unknownArray;
  }

  public List<String> damage() {
    List<String> damage = new ArrayList<>();
    if (brokenHierarchies > 0) {
      damage.add(
          Amounts.count(brokenHierarchies, "class has", "classes have")
              + " a superclass that is missing or circular");
    }
    if (unnamed > 0) {
      damage.add(Amounts.count(unnamed, "class has", "classes have") + " no name");
    }
    return damage;
  }

  private void addAll(List<ClassRecord> records) {
    for (ClassRecord record : records) {
      if (!indexByAddress.containsKey(record.address())) {
        Job.checkpoint(all.size());
        indexByAddress.put(record.address(), all.size());
        add(record, nameOf(record));
      }
    }
  }

  private Map<String, List<Field>> indexFields() {
    return all.stream()
        .flatMap(type -> type.declared().stream())
        .collect(Collectors.groupingBy(Field::name));
  }

  private Set<String> findMergedAway() {
    return names.equals(Names.AS_DUMPED)
        ? Set.of()
        : recorded().stream()
            .flatMap(type -> type.mergedWith().stream())
            .collect(Collectors.toSet());
  }

  private Set<HeapClass> findUnloaded() {
    Set<HeapClass> rooted =
        catalog.roots().stream()
            .filter(root -> root.kind() == RootKind.STICKY_CLASS)
            .map(root -> at(root.address()))
            .filter(Objects::nonNull)
            .collect(Collectors.toSet());
    return rooted.stream()
        .filter(type -> !type.isHidden())
        .map(HeapClass::name)
        .distinct()
        .flatMap(name -> named(name).stream())
        .filter(copy -> !rooted.contains(copy))
        .collect(Collectors.toSet());
  }

  private String nameOf(ClassRecord record) {
    String name = catalog.className(record.address());
    if (name == null) {
      unnamed++;
    }
    return name != null ? name : "unnamed_" + Long.toHexString(record.address());
  }

  private HeapClass add(@Nullable ClassRecord record, String dumpedName) {
    boolean foreign =
        !foreignLoaders.isEmpty() && foreignLoaders.contains(HeapClass.loaderOf(record, catalog));
    HeapClass type =
        new HeapClass(all.size(), record, dumpedName, catalog, foreign ? Names.AS_DUMPED : names);
    all.add(type);
    byName.computeIfAbsent(type.name(), name -> new ArrayList<>(1)).add(type);
    return type;
  }

  private HeapClass recordedOrPlaceholder(String name) {
    return named(name).isEmpty() ? placeholder(name) : named(name).get(0);
  }

  private HeapClass placeholder(String name) {
    HeapClass placeholder = add(null, name);
    placeholder.superclass = named("java.lang.Object").stream().findFirst().orElse(null);
    return placeholder;
  }

  private void linkSuperclasses() {
    for (HeapClass type : all) {
      long address = requireNonNull(type.record()).superclass();
      type.superclass = address == 0 ? null : at(address);
      if (address != 0 && type.superclass == null) {
        brokenHierarchies++;
      }
    }
    for (HeapClass type : all) {
      if (isTooDeep(type)) {
        type.superclass = null;
        brokenHierarchies++;
      }
    }
  }

  private static boolean isTooDeep(HeapClass type) {
    HeapClass ancestor = type;
    for (int depth = 0; ancestor != null && depth < MAX_DEPTH; depth++) {
      ancestor = ancestor.superclass;
    }
    return ancestor != null;
  }
}
