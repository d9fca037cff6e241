package dev.heapql.query.bind.members;

import static java.util.Objects.requireNonNull;

import dev.heapql.hprof.BasicType;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.NamedField;
import dev.heapql.query.bind.Compilation;
import dev.heapql.query.bind.definitions.DefinedProperties;
import dev.heapql.query.catalog.PropertyDef;
import dev.heapql.query.context.Context;
import dev.heapql.query.types.Candidates;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Vocabulary;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells, before any row is read, which names the objects of an expression have, and their types.
 */
public final class MemberTypes {
  private final Compilation compilation;
  private final Context context;
  private final DefinedProperties defined;

  MemberTypes(Compilation compilation, DefinedProperties defined) {
    this.compilation = compilation;
    this.context = compilation.context;
    this.defined = defined;
  }

  /** All names that the objects of a type may have, fields first. */
  public List<String> namesOf(Type type) {
    Set<String> names = new LinkedHashSet<>();
    if (type.mayBeObject()) {
      List<HeapClass> candidates = candidatesOf(type).list(context.snapshot());
      if (type.kind() != Type.Kind.CLASS) {
        addFieldNames(candidates, names);
      }
      compilation.definitions.propertyNames().stream()
          .filter(name -> defined.isDefinedOnAny(candidates, name))
          .forEach(names::add);
      compilation.catalog.properties().all().stream()
          .filter(property -> candidates.stream().anyMatch(owner -> applies(property, owner)))
          .forEach(property -> names.add(property.doc().name()));
    }
    return List.copyOf(names);
  }

  /** Reads each class once, however many inherit from it: there may be tens of thousands. */
  private static void addFieldNames(List<HeapClass> types, Set<String> names) {
    Set<HeapClass> read = new HashSet<>();
    for (HeapClass type : types) {
      for (HeapClass owner = type; owner != null && read.add(owner); owner = owner.superclass()) {
        for (Field field : owner.declared()) {
          if (!field.isStatic()) {
            names.add(field.name());
          }
        }
      }
    }
  }

  /** The nearest class that all these are or extend. Copies in several loaders count as one. */
  public static HeapClass commonSuperclass(List<HeapClass> classes) {
    List<HeapClass> lineage = classes.get(0).lineage();
    return lineage.stream()
        .filter(ancestor -> classes.stream().allMatch(type -> type.isA(ancestor.name())))
        .findFirst()
        .orElse(lineage.get(lineage.size() - 1));
  }

  /** As in "Order has no field". */
  public String describe(Type type) {
    if (!type.mayBeObject() || type.kind() == Type.Kind.CLASS) {
      return type.kind().description();
    }
    if (type.candidates().isOpen()) {
      return "";
    }
    List<HeapClass> candidates = type.candidates().list(context.snapshot());
    Set<HeapClass> all = new HashSet<>(candidates);
    List<String> tops =
        candidates.stream()
            .filter(owner -> !all.contains(owner.superclass()))
            .map(HeapClass::name)
            .distinct()
            .toList();
    return tops.size() == 1 ? tops.get(0) : "";
  }

  boolean alwaysWins(PropertyDef builtIn, String spelling, Type owner) {
    if (owner.kind() == Type.Kind.CLASS) {
      return applies(builtIn, context.snapshot().classes().classClass());
    }
    return builtIn.isUniversal()
        && (owner.candidates().isMixed() || spelling.equalsIgnoreCase("class"));
  }

  /** The type of a member, over all classes that have it. Nothing if none has. */
  Optional<Type> typeOf(Type owner, String name, @Nullable PropertyDef builtIn) {
    Snapshot snapshot = context.snapshot();
    Candidates candidates = candidatesOf(owner);
    List<Type> types = new ArrayList<>();
    boolean onlyClasses = candidates.sample().equals(List.of(snapshot.classes().classClass()));
    if (builtIn != null
        && candidates.anyMatch(
            snapshot,
            type ->
                applies(builtIn, type)
                    && (onlyClasses
                        || candidates.isMixed()
                        || FieldNames.find(type, name) == null))) {
      types.add(typeOn(owner, builtIn));
    }
    if (onlyClasses && !types.isEmpty()) {
      return Optional.of(types.get(0));
    }
    if (candidates.anyMatch(snapshot, type -> FieldNames.find(type, name) != null)) {
      types.add(fieldType(candidates, name));
    }
    if (!compilation.definitions.properties(name).isEmpty()
        && candidates.anyMatch(snapshot, type -> defined.find(type, name) != null)) {
      types.add(defined.typeOf(name));
    }
    if (types.isEmpty()
        && onlyClasses
        && snapshot.classes().all().stream().anyMatch(type -> type.staticField(name) != null)) {
      types.add(Type.ANY);
    }
    return types.stream().reduce(Type::or);
  }

  /** The {@code name} of a thread may be anything, but that of a class can be checked. */
  Type typeOn(Type owner, PropertyDef builtIn) {
    boolean isClassName =
        builtIn.doc().name().equals("name")
            && candidatesOf(owner)
                .sample()
                .equals(List.of(context.snapshot().classes().classClass()));
    return isClassName ? builtIn.type().in(Vocabulary.CLASS_NAME) : builtIn.type();
  }

  private Candidates candidatesOf(Type type) {
    return type.kind() == Type.Kind.CLASS
        ? Candidates.of(List.of(context.snapshot().classes().classClass()))
        : type.candidates();
  }

  private Type fieldType(Candidates owners, String name) {
    Set<Type.Kind> kinds = EnumSet.noneOf(Type.Kind.class);
    for (HeapClass owner : owners.sample()) {
      Field field = FieldNames.find(owner, name);
      if (field != null) {
        kinds.add(Type.ofDeclared(field.type()).kind());
      }
    }
    if (owners.isSampleComplete() && kinds.size() == 1 && !kinds.contains(Type.Kind.ANY)) {
      return Type.of(kinds.iterator().next());
    }
    if (name.contains("::")) {
      return Type.ANY;
    }
    NamedField field = context.objects().field(name, FieldNames.onAndroid(name));
    Candidates held = owners.ofField(context.snapshot(), field);
    return Type.value(owners.isUnlimited() ? enumsIn(name, field).orElse(held) : held);
  }

  /** What a field holds in any class, if that looks like enums, whose constants can be checked. */
  private Optional<Candidates> enumsIn(String name, NamedField named) {
    List<HeapClass> all = context.snapshot().classes().all();
    List<HeapClass> declaring =
        all.stream().filter(type -> FieldNames.find(type, name) != null).toList();
    Candidates held = Candidates.of(declaring).ofField(context.snapshot(), named);
    boolean onlyEnums =
        !held.sample().isEmpty()
            && held.sample().stream().allMatch(type -> type.isA("java.lang.Enum"))
            && declaring.stream()
                .allMatch(
                    type -> requireNonNull(FieldNames.find(type, name)).type() == BasicType.OBJECT)
            && all.stream().allMatch(type -> type.staticField(name) == null);
    return onlyEnums ? Optional.of(held) : Optional.empty();
  }

  public boolean applies(PropertyDef property, HeapClass type) {
    return property.appliesTo().test(context.snapshot(), type)
        || (property.ofClass() != null && type.equals(context.snapshot().classes().classClass()));
  }
}
