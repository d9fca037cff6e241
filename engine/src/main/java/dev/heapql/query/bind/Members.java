package dev.heapql.query.bind;

import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PerClass;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.objects.HeapObjects;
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
import java.util.List;
import java.util.Optional;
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
  final MemberTypes types;

  /** Reads a property from an object of one class. */
  interface Getter {
    @Nullable Object get(int id, Frame frame);
  }

  Members(Compilation compilation) {
    this.compilation = compilation;
    this.context = compilation.context;
    this.defined = new DefinedProperties(compilation);
    this.types = new MemberTypes(compilation, defined);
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
    if (builtInOnly || (builtIn != null && types.alwaysWins(builtIn, type))) {
      return Optional.ofNullable(builtIn)
          .map(property -> dispatch(owner, name, types.typeOn(type, property), property, true));
    }
    Optional<Scalar> member =
        types
            .typeOf(type, name, builtIn)
            .map(result -> dispatch(owner, name, result, builtIn, false));
    if (member.isPresent() && builtIn == null) {
      compilation.routes.add(
          owner, context.objects().field(name, FieldNames.onAndroid(name)), member.get());
    }
    return member;
  }

  /** A name without the {@code @} that asks for a built-in. */
  static String withoutMark(String spelling) {
    return spelling.startsWith("@") ? spelling.substring(1) : spelling;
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
              ? absence.readFromPlain(value)
              : getters.of(objects.classOf(id)).get(id, frame);
        });
  }

  private Getter getter(HeapClass type, String name, Getter fallback) {
    Field exact = FieldNames.findExact(type, name);
    Definitions.Property definition = exact == null ? defined.find(type, name) : null;
    if (definition != null) {
      return defined.getter(definition);
    }
    if (exact != null) {
      defined.doubtIfHiddenByField(type, name);
    }
    Field field = FieldNames.find(type, name);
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
}
