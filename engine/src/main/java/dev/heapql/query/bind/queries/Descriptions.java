package dev.heapql.query.bind.queries;

import dev.heapql.hprof.BasicType;
import dev.heapql.model.DeclaredOrder;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.query.bind.Compilation;
import dev.heapql.query.bind.definitions.DefinedProperties;
import dev.heapql.query.bind.definitions.Definitions;
import dev.heapql.query.bind.members.FieldNames;
import dev.heapql.query.bind.members.MemberTypes;
import dev.heapql.query.catalog.PropertyDef;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.ClassPattern;
import dev.heapql.query.types.Candidates;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Values;
import dev.heapql.work.Job;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows of {@code describe}: each name that a query can read from some classes or rows. */
final class Descriptions {
  static final RowType ROW_TYPE =
      RowType.of(Entry.class)
          .column("name", Type.TEXT, Entry::name)
          .column("kind", Type.oneOf(Kind.values()), Entry::kind)
          .column("type", Type.TEXT, Entry::type)
          .column("declared_in", Type.TEXT, Entry::declaredIn)
          .build();

  /** The type of a reference of which nothing more is known. */
  private static final String OBJECT = "object";

  /** The most unrelated classes that are listed as the type of one field. */
  private static final int MOST_ALTERNATIVES = 3;

  enum Kind {
    COLUMN,
    FIELD,
    STATIC,
    DEFINED,
    BUILT_IN
  }

  /** The name is spelt as a query must spell it. */
  record Entry(String name, Kind kind, String type, @Nullable String declaredIn) {}

  private final Compilation compilation;
  private final Context context;

  Descriptions(Compilation compilation) {
    this.compilation = compilation;
    this.context = compilation.context;
  }

  List<Entry> ofRows(RowType rows) {
    List<Entry> entries = new ArrayList<>();
    for (RowType.Column column : rows.columns()) {
      if (!column.name().startsWith("@")) {
        entries.add(new Entry(column.name(), Kind.COLUMN, nameOf(column.type()), null));
      }
    }
    if (rows.isObjects()) {
      entries.addAll(ofValues(rows.wholeType()));
    }
    return entries;
  }

  private List<Entry> ofValues(Type type) {
    if (!type.mayBeObject() || !context.hasDump()) {
      return List.of(new Entry("value", Kind.COLUMN, nameOf(type), null));
    }
    List<HeapClass> classes = type.candidates().list(context.snapshot());
    return type.candidates().isOpen() ? builtIns(classes, Set.of()) : ofClasses(topmost(classes));
  }

  List<Entry> ofClasses(List<HeapClass> classes) {
    Set<Entry> entries = new LinkedHashSet<>();
    for (HeapClass type : classes) {
      Job.checkpoint();
      addFields(type, entries);
      addDefined(type, entries);
    }
    Set<String> taken = new HashSet<>();
    entries.stream()
        .filter(entry -> entry.kind() != Kind.STATIC)
        .forEach(entry -> taken.add(entry.name()));
    entries.addAll(builtIns(classes, taken));
    return entries.stream().sorted(Comparator.comparing(Entry::kind)).toList();
  }

  private void addFields(HeapClass type, Set<Entry> entries) {
    Candidates owners =
        Candidates.of(
            ClassPattern.of(type.name(), context.snapshot().classes(), type::equals)
                .withSubclasses()
                .list());
    for (Field field : DeclaredOrder.fieldsOf(type, context.snapshot())) {
      String name = FieldNames.spelling(field, List.of(type));
      String held =
          field.type() != BasicType.OBJECT
              ? field.type().javaName()
              : name.equals(field.name()) ? typeHeldBy(owners, name) : OBJECT;
      entries.add(new Entry(name, Kind.FIELD, held, field.sourceClass()));
    }
    for (Field field : type.statics()) {
      if (!field.name().startsWith("<")) { // The VM's own, which no query can name.
        entries.add(new Entry(field.name(), Kind.STATIC, typeOfStatic(field), field.sourceClass()));
      }
    }
  }

  /** A dump says only that a field is a reference, so its type is learnt from what it refers to. */
  private String typeHeldBy(Candidates owners, String field) {
    return nameOf(owners.ofField(context.snapshot(), context.objects().field(field)));
  }

  private String typeOfStatic(Field field) {
    if (field.type() != BasicType.OBJECT) {
      return field.type().javaName();
    }
    HeapObjects objects = context.objects();
    int id = Values.id(objects.value(field.owner().objectId(), field));
    return id == HeapObjects.NONE ? OBJECT : objects.classOf(id).name();
  }

  private void addDefined(HeapClass type, Set<Entry> entries) {
    DefinedProperties defined = new DefinedProperties(compilation);
    for (String name : compilation.definitions.propertyNames()) {
      Definitions.Property definition = defined.find(type, name);
      if (definition != null) {
        entries.add(
            new Entry(name, Kind.DEFINED, nameOf(defined.typeOf(name)), definition.owner()));
      }
    }
  }

  private List<Entry> builtIns(List<HeapClass> classes, Set<String> taken) {
    List<Entry> entries = new ArrayList<>();
    for (PropertyDef property : compilation.catalog.properties().all()) {
      if (classes.stream().anyMatch(type -> compilation.members.types.applies(property, type))) {
        String name = property.doc().name();
        boolean hidden = taken.contains(name) || taken.contains(FieldNames.onAndroid(name));
        entries.add(
            new Entry(hidden ? "@" + name : name, Kind.BUILT_IN, nameOf(property.type()), null));
      }
    }
    return entries;
  }

  private String nameOf(Type type) {
    boolean ofKnownClasses = type.mayBeObject() && context.hasDump() && !type.candidates().isOpen();
    return ofKnownClasses ? nameOf(type.candidates()) : type.kind().name().toLowerCase(Locale.ROOT);
  }

  private String nameOf(Candidates candidates) {
    if (candidates.isOpen()) {
      return OBJECT;
    }
    List<HeapClass> classes = candidates.list(context.snapshot());
    HeapClass common = MemberTypes.commonSuperclass(classes);
    if (common.superclass() != null) {
      return common.name();
    }
    List<String> names =
        topmost(classes).stream().map(HeapClass::name).distinct().sorted().toList();
    return names.size() <= MOST_ALTERNATIVES ? String.join(" or ", names) : OBJECT;
  }

  /** Those of the classes that extend none of the others. */
  private static List<HeapClass> topmost(List<HeapClass> classes) {
    Set<HeapClass> all = new HashSet<>(classes);
    return classes.stream()
        .filter(type -> type.lineage().stream().skip(1).noneMatch(all::contains))
        .toList();
  }
}
