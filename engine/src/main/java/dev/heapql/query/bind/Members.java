package dev.heapql.query.bind;

import static java.util.Objects.requireNonNull;

import dev.heapql.hprof.BasicType;
import dev.heapql.model.Field;
import dev.heapql.model.HeapClass;
import dev.heapql.model.HeapObjects;
import dev.heapql.model.NamedField;
import dev.heapql.model.PerClass;
import dev.heapql.model.Snapshot;
import dev.heapql.model.collections.Containers;
import dev.heapql.query.builtin.DefinedProperty;
import dev.heapql.query.builtin.PropertyDef;
import dev.heapql.query.builtin.Registry;
import dev.heapql.query.plan.Candidates;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.Frame;
import dev.heapql.query.plan.Scalar;
import dev.heapql.query.plan.Slots;
import dev.heapql.query.plan.Type;
import dev.heapql.query.plan.Values;
import dev.heapql.query.plan.Vocabulary;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Binds {@code owner.name} for objects. What the name means is settled once for each class: a
 * field, then a definition, then Android's {@code mName}, then a built-in.
 */
public final class Members {
  private static final Getter NOTHING = (id, frame) -> null;

  private final Compilation compilation;
  private final Context context;
  private final DefinedProperties defined;

  /** Reads a property from an object of one class. */
  interface Getter {
    @Nullable Object get(int id, Frame frame);
  }

  Members(Compilation compilation) {
    this.compilation = compilation;
    this.context = compilation.context;
    this.defined = new DefinedProperties(compilation);
  }

  /** Binds a definition, which need not be in force yet. */
  Scalar bodyOf(Definitions.Property definition) {
    return defined.body(definition);
  }

  /** Reads a name from single objects, as an embedding program does. */
  public Optional<IntFunction<@Nullable Object>> reader(HeapClass type, String name) {
    Scalar self =
        Scalar.of(Type.object(Candidates.of(List.of(type))), Slots.of(0), frame -> frame.get(0));
    return find(self, name).map(member -> id -> member.in(Frame.of(id)));
  }

  DefinedProperty defined(String name) {
    // This binds the user's definitions, so that their needs are known before any row.
    defined.typeOf(name);
    defined.doubtNearMisses(name);
    PerClass<Getter> getters =
        context
            .snapshot()
            .classes()
            .table(
                type ->
                    Optional.ofNullable(defined.find(type, name))
                        .map(defined::getter)
                        .orElse(NOTHING));
    HeapObjects objects = context.objects();
    return new DefinedProperty(
        type -> getters.of(type) != NOTHING,
        id -> getters.of(objects.classOf(id)).get(id, Frame.EMPTY));
  }

  /** The member, unless no class that the owner may have knows the name. */
  Optional<Scalar> find(Scalar owner, String spelling) {
    boolean builtInOnly = spelling.startsWith("@");
    String name = withoutMark(spelling);
    compilation.merged.noteMemberRead(name);
    PropertyDef builtIn = Registry.PROPERTIES.find(name);
    Type type = owner.type();
    if (!type.mayBeObject()) {
      return PlainMembers.has(type, name)
          ? Optional.of(owner.map(Type.NUMBER, value -> PlainMembers.get(value, name)))
          : Optional.empty();
    }
    if (builtInOnly || (builtIn != null && alwaysWins(builtIn, type))) {
      return Optional.ofNullable(builtIn)
          .map(property -> dispatch(owner, name, typeOn(type, property), property, true));
    }
    Optional<Scalar> member =
        typeOf(type, name, builtIn).map(result -> dispatch(owner, name, result, builtIn, false));
    if (member.isPresent() && builtIn == null) {
      compilation.routes.add(owner, context.objects().field(name, androidName(name)), member.get());
    }
    return member;
  }

  /** A name without the {@code @} that asks for a built-in. */
  static String withoutMark(String spelling) {
    return spelling.startsWith("@") ? spelling.substring(1) : spelling;
  }

  /** All names that the objects of a type may have, fields first. */
  List<String> namesOf(Type type) {
    Set<String> names = new LinkedHashSet<>();
    if (type.mayBeObject()) {
      List<HeapClass> candidates = candidatesOf(type).list(context.snapshot());
      if (type.kind() != Type.Kind.CLASS) {
        addFieldNames(candidates, names);
      }
      compilation.definitions.propertyNames().stream()
          .filter(name -> defined.isDefinedOnAny(candidates, name))
          .forEach(names::add);
      Registry.PROPERTIES.all().stream()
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

  /** As in "Order has no field". */
  String describe(Type type) {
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

  private boolean alwaysWins(PropertyDef builtIn, Type owner) {
    if (owner.kind() == Type.Kind.CLASS) {
      return applies(builtIn, context.snapshot().classes().classClass());
    }
    return builtIn.isUniversal()
        && (owner.candidates().isMixed() || builtIn.doc().name().equals("class"));
  }

  /** The type of a member, over all classes that have it. Nothing if none has. */
  private Optional<Type> typeOf(Type owner, String name, @Nullable PropertyDef builtIn) {
    Snapshot snapshot = context.snapshot();
    Candidates candidates = candidatesOf(owner);
    List<Type> types = new ArrayList<>();
    boolean onlyClasses = candidates.sample().equals(List.of(snapshot.classes().classClass()));
    if (builtIn != null
        && candidates.anyMatch(
            snapshot,
            type ->
                applies(builtIn, type)
                    && (onlyClasses || candidates.isMixed() || field(type, name) == null))) {
      types.add(typeOn(owner, builtIn));
    }
    if (onlyClasses && !types.isEmpty()) {
      return Optional.of(types.get(0));
    }
    if (candidates.anyMatch(snapshot, type -> field(type, name) != null)) {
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
  private Type typeOn(Type owner, PropertyDef builtIn) {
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
      Field field = field(owner, name);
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
    NamedField field = context.objects().field(name, androidName(name));
    Candidates held = owners.ofField(context.snapshot(), field);
    return Type.value(owners.isUnlimited() ? enumsIn(name, field).orElse(held) : held);
  }

  /** What a field holds in any class, if that looks like enums, whose constants can be checked. */
  private Optional<Candidates> enumsIn(String name, NamedField named) {
    List<HeapClass> all = context.snapshot().classes().all();
    List<HeapClass> declaring = all.stream().filter(type -> field(type, name) != null).toList();
    Candidates held = Candidates.of(declaring).ofField(context.snapshot(), named);
    boolean onlyEnums =
        !held.sample().isEmpty()
            && held.sample().stream().allMatch(type -> type.isA("java.lang.Enum"))
            && declaring.stream()
                .allMatch(type -> requireNonNull(field(type, name)).type() == BasicType.OBJECT)
            && all.stream().allMatch(type -> type.staticField(name) == null);
    return onlyEnums ? Optional.of(held) : Optional.empty();
  }

  private Scalar dispatch(
      Scalar owner, String name, Type result, @Nullable PropertyDef builtIn, boolean builtInOnly) {
    HeapObjects objects = context.objects();
    IntFunction<@Nullable Object> read =
        builtIn == null ? id -> null : builtIn.reader().apply(context);
    Getter builtInGetter = (id, frame) -> read.apply(id);
    boolean builtInFirst = builtInOnly || owner.type().candidates().isMixed();
    AbsentMember absence = new AbsentMember(compilation, owner.type(), name, builtInOnly);
    PerClass<Getter> getters =
        context
            .snapshot()
            .classes()
            .table(
                type -> {
                  Getter fallback =
                      builtIn != null && builtIn.appliesTo().test(context.snapshot(), type)
                          ? builtInGetter
                          : NOTHING;
                  Getter own =
                      builtInOnly || (builtInFirst && fallback != NOTHING)
                          ? fallback
                          : getter(type, name, fallback);
                  Getter getter =
                      type.equals(context.snapshot().classes().classClass())
                          ? ofClassObjects(name, builtIn, builtInOnly, own, fallback)
                          : own;
                  absence.see(type, getter != NOTHING, getter == builtInGetter);
                  return getter;
                });
    Function<HeapClass, @Nullable Object> ofClass = builtIn == null ? null : builtIn.ofClass();
    Scalar.Eval eval = owner.eval();
    return Scalar.of(
        result,
        owner.uses(),
        frame -> {
          Object value = eval.in(frame);
          int id = Values.id(value);
          if (ofClass != null && value instanceof HeapClass type) {
            return ofClass.apply(type);
          }
          return id == HeapObjects.NONE
              ? PlainMembers.get(value, name)
              : getters.of(objects.classOf(id)).get(id, frame);
        });
  }

  private Getter getter(HeapClass type, String name, Getter fallback) {
    Field exact = exactField(type, name);
    Definitions.Property definition = exact == null ? defined.find(type, name) : null;
    if (definition != null) {
      return defined.getter(definition);
    }
    if (exact != null) {
      defined.doubtIfHiddenByField(type, name);
    }
    Field field = field(type, name);
    return field == null
            || (fallback != NOTHING
                && Containers.of(context.snapshot()).isInternalCount(type, field))
        ? fallback
        : fieldGetter(field);
  }

  private Getter fieldGetter(Field field) {
    HeapObjects objects = context.objects();
    return objects.isHidden(field)
        ? (id, frame) -> context.values().fieldOf(id, field)
        : (id, frame) -> objects.hasInstanceFields(id) ? objects.value(id, field) : null;
  }

  /**
   * A class object has its class's properties and statics. {@code int.class} is a plain instance.
   */
  private Getter ofClassObjects(
      String name,
      @Nullable PropertyDef builtIn,
      boolean builtInOnly,
      Getter own,
      Getter fallback) {
    HeapObjects objects = context.objects();
    Function<HeapClass, @Nullable Object> ofClass = builtIn == null ? null : builtIn.ofClass();
    return (id, frame) -> {
      HeapClass represented = objects.asClass(id);
      if (represented == null) {
        return own.get(id, frame);
      }
      if (ofClass != null) {
        return ofClass.apply(represented);
      }
      if (fallback != NOTHING) {
        return fallback.get(id, frame);
      }
      Field field = builtInOnly ? null : StaticBinder.inherited(represented, name);
      return field != null ? context.values().fieldOf(id, field) : own.get(id, frame);
    };
  }

  private boolean applies(PropertyDef property, HeapClass type) {
    return property.appliesTo().test(context.snapshot(), type)
        || (property.ofClass() != null && type.equals(context.snapshot().classes().classClass()));
  }

  /** The instance field that a name means, as written or in Android's spelling. */
  static @Nullable Field field(HeapClass type, String name) {
    Field exact = exactField(type, name);
    return exact != null ? exact : type.field(androidName(name));
  }

  private static @Nullable Field exactField(HeapClass type, String name) {
    int separator = name.indexOf("::");
    if (separator < 0) {
      return type.field(name);
    }
    String owner = name.substring(0, separator);
    String fieldName = name.substring(separator + 2);
    return type.fields().stream()
        .filter(field -> field.name().equals(fieldName))
        .filter(
            field ->
                field.owner().name().equals(owner)
                    || field.owner().simpleName().equals(owner)
                    || field.owner().name().endsWith("$" + owner))
        .findFirst()
        .orElse(null);
  }

  private static String androidName(String name) {
    return name.isEmpty() ? name : "m" + Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }
}
