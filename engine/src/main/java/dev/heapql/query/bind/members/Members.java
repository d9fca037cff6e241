package dev.heapql.query.bind.members;

import static java.util.Objects.requireNonNull;

import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PerClass;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.text.StringSlicer;
import dev.heapql.query.bind.Compilation;
import dev.heapql.query.bind.definitions.DefinedProperties;
import dev.heapql.query.bind.definitions.Definitions;
import dev.heapql.query.bind.names.StaticBinder;
import dev.heapql.query.catalog.DefinedProperty;
import dev.heapql.query.catalog.PropertyDef;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Candidates;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.ValueRules;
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

  private final Compilation compilation;
  private final Context context;
  private final DefinedProperties defined;
  public final MemberTypes types;

  public Members(Compilation compilation) {
    this.compilation = compilation;
    this.context = compilation.context;
    this.defined = new DefinedProperties(compilation);
    this.types = new MemberTypes(compilation, defined);
  }

  /** Binds the user's rules on how objects read, so that their faults show before any row. */
  public void checkValueRules() {
    defined.typeOf(ValueRules.TEXT);
    defined.typeOf(ValueRules.VALUE);
  }

  public ValueRules valueRules() {
    return defined.valueRules();
  }

  /** Binds a definition, which need not be in force yet. */
  public Term bodyOf(Definitions.Property definition) {
    return defined.body(definition);
  }

  /** Reads a name from single objects, as an embedding program does. */
  public Optional<IntFunction<@Nullable Object>> reader(HeapClass type, String name) {
    Term self = new Term.Column(Type.object(Candidates.of(List.of(type))), new Symbol(""));
    return find(self, name)
        .map(member -> ((Term.Member) member).reader())
        .map(reader -> id -> reader.read(new Ref(id), null));
  }

  public DefinedProperty defined(String name) {
    DefinedProperty property = definedAsSpelt(name);
    defined.doubtNearMisses(name);
    return property;
  }

  public DefinedProperty definedAsSpelt(String name) {
    // This binds the user's definitions, so that their needs are known before any row.
    defined.typeOf(name);
    PerClass<Getter> getters =
        context
            .snapshot()
            .classes()
            .table(
                type ->
                    Optional.ofNullable(defined.find(type, name))
                        .map(defined::getter)
                        .orElse(Getter.NOTHING));
    HeapObjects objects = context.objects();
    return new DefinedProperty(
        type -> getters.of(type) != Getter.NOTHING,
        type ->
            Optional.ofNullable(defined.find(type, name))
                .filter(rule -> !rule.fromPrelude())
                .isPresent(),
        id -> getters.of(objects.classOf(id)).get(id, null));
  }

  /** The member, unless no class that the owner may have knows the name. */
  public Optional<Term> find(Term owner, String spelling) {
    boolean builtInOnly = spelling.startsWith("@");
    String name = withoutMark(spelling);
    compilation.merged.noteMemberRead(name);
    PropertyDef builtIn = compilation.catalog.properties().find(name);
    Type type = owner.type();
    if (!type.mayBeObject()) {
      return PlainMembers.has(type, name)
          ? Optional.of(owner.map(Type.NUMBER, value -> PlainMembers.get(value, name)).named(name))
          : Optional.empty();
    }
    if (builtInOnly || (builtIn != null && types.alwaysWins(builtIn, name, type))) {
      return Optional.ofNullable(builtIn)
          .map(property -> dispatch(owner, name, types.typeOn(type, property), property, true));
    }
    return types
        .typeOf(type, name, builtIn)
        .map(result -> dispatch(owner, name, result, builtIn, false));
  }

  /** A name without the {@code @} that asks for a built-in. */
  public static String withoutMark(String spelling) {
    return spelling.startsWith("@") ? spelling.substring(1) : spelling;
  }

  private Term dispatch(
      Term owner, String name, Type result, @Nullable PropertyDef builtIn, boolean builtInOnly) {
    HeapObjects objects = context.objects();
    Getter builtInGetter = builtIn == null ? Getter.NOTHING : Getter.of(builtIn, context);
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
                          : Getter.NOTHING;
                  Getter own =
                      builtInOnly || (builtInFirst && fallback != Getter.NOTHING)
                          ? fallback
                          : getter(type, name, fallback);
                  Getter getter =
                      type.equals(context.snapshot().classes().classClass())
                          ? ofClassObjects(name, builtIn, builtInOnly, own, fallback)
                          : own;
                  absence.see(
                      type, getter != Getter.NOTHING, builtIn != null && getter == builtInGetter);
                  return getter;
                });
    Function<HeapClass, @Nullable Object> ofClass =
        builtIn == null ? null : builtIn.ofClassesIn(context.snapshot());
    boolean mayBeDefined = !builtInOnly && !compilation.definitions.properties(name).isEmpty();
    boolean isAlwaysBuiltIn =
        builtIn != null
            && builtIn.isUniversal()
            && (builtInOnly || (!mayBeDefined && !mayBeField(owner.type(), name)));
    MemberAccess.Meaning meaning =
        new MemberAccess.Meaning(
            builtIn == null ? name : builtIn.doc().name(),
            mayBeDefined,
            builtIn == null && !mayBeDefined,
            isAlwaysBuiltIn && isTotal(requireNonNull(builtIn), owner.type()),
            isAlwaysBuiltIn ? builtInGetter : null);
    String spelling = isAlwaysBuiltIn ? meaning.name() : builtInOnly ? "@" + name : name;
    return new Term.Member(
        result, owner, spelling, new MemberAccess(objects, getters, ofClass, absence, meaning));
  }

  /** The properties with kernels read the index alone, but for a text, which the dump may lack. */
  private boolean isTotal(PropertyDef builtIn, Type owner) {
    if (builtIn.kernel() == null || owner.kind() != Type.Kind.OBJECT) {
      return false;
    }
    Candidates candidates = owner.candidates();
    return builtIn.type().kind() != Type.Kind.TEXT
        || (candidates.isSampleComplete()
            && !candidates.sample().isEmpty()
            && candidates.sample().stream()
                .allMatch(type -> StringSlicer.of(context.snapshot()).slices(type)));
  }

  /** It reads no object to tell, and so may say yes in error. */
  private boolean mayBeField(Type owner, String name) {
    Candidates candidates = owner.candidates();
    List<HeapClass> classes =
        candidates.isSampleComplete() && !candidates.sample().isEmpty()
            ? candidates.sample()
            : context.snapshot().classes().all();
    return classes.stream().anyMatch(type -> FieldNames.find(type, name) != null);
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
            || (fallback != Getter.NOTHING
                && Containers.of(context.snapshot()).isInternalCount(type, field))
        ? fallback
        : Getter.of(field, context);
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
    Function<HeapClass, @Nullable Object> ofClass =
        builtIn == null ? null : builtIn.ofClassesIn(context.snapshot());
    return (id, caller) -> {
      HeapClass represented = objects.asClass(id);
      if (represented == null) {
        return own.get(id, caller);
      }
      if (ofClass != null) {
        return ofClass.apply(represented);
      }
      if (fallback != Getter.NOTHING) {
        return fallback.get(id, caller);
      }
      Field field = builtInOnly ? null : StaticBinder.inherited(represented, name);
      return field != null ? context.values().fieldOf(id, field) : own.get(id, caller);
    };
  }
}
