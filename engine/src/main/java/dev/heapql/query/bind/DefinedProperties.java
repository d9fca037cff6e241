package dev.heapql.query.bind;

import dev.heapql.ErrorCode;
import dev.heapql.NoteCode;
import dev.heapql.grammar.NearMatches;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.Ref;
import dev.heapql.query.builtin.DefinedProperty;
import dev.heapql.query.plan.Candidates;
import dev.heapql.query.plan.ClassDoubt;
import dev.heapql.query.plan.ClassPattern;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.Frame;
import dev.heapql.query.plan.PropertyCall;
import dev.heapql.query.plan.RowType;
import dev.heapql.query.plan.Scalar;
import dev.heapql.query.plan.Type;
import dev.heapql.work.Doubt;
import dev.heapql.work.Lazy;
import dev.heapql.work.QueryError;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds and runs the properties made by {@code define … on}. */
final class DefinedProperties {
  /** Each level takes several frames of the Java stack. */
  private static final int MAX_DEPTH = 200;

  private final Compilation compilation;
  private final Context context;

  /** In a view without secrets, what binds the trusted rules against the whole dump. */
  private final Lazy<DefinedProperties> withSecrets;

  // Guarded by this: a body is bound by whichever thread first meets an object that needs it.
  private final IdentityHashMap<Definitions.Property, Scalar> bodies = new IdentityHashMap<>();
  private final Set<Definitions.Property> beingBound =
      Collections.newSetFromMap(new IdentityHashMap<>());

  private boolean recursive;

  DefinedProperties(Compilation compilation) {
    this.compilation = compilation;
    this.context = compilation.context;
    this.withSecrets =
        new Lazy<>(
            () ->
                new DefinedProperties(
                    new Compilation(context.withSecrets(), compilation.definitions.trusted())));
  }

  /** The definition for the nearest class up from this one. */
  Definitions.@Nullable Property find(HeapClass type, String name) {
    return find(type, compilation.definitions.properties(name));
  }

  boolean isDefinedOnAny(List<HeapClass> types, String name) {
    List<Definitions.Property> definitions = compilation.definitions.properties(name);
    return types.stream().anyMatch(type -> find(type, definitions) != null);
  }

  private static Definitions.@Nullable Property find(
      HeapClass type, List<Definitions.Property> definitions) {
    for (HeapClass ancestor = type;
        ancestor != null && !definitions.isEmpty();
        ancestor = ancestor.superclass()) {
      for (Definitions.Property definition : definitions) {
        if (isOwner(ancestor, definition)) {
          return definition;
        }
      }
    }
    return null;
  }

  /** R8 merges a class into its only subclass, and the prelude knows only the class's name. */
  private static boolean isOwner(HeapClass type, Definitions.Property definition) {
    return type.name().equals(definition.owner())
        || (definition.fromPrelude() && type.formerSuperclasses().contains(definition.owner()));
  }

  private ClassPattern ownersOf(Definitions.Property definition) {
    return ClassPattern.of(
        definition.owner(), context.snapshot().classes(), type -> isOwner(type, definition));
  }

  /** Binds the user's definitions now, so that their errors and needs are known before any row. */
  Type typeOf(String name) {
    return compilation.definitions.properties(name).stream()
        .map(definition -> definition.fromPrelude() ? Type.ANY : typeOfOwn(definition))
        .reduce(Type::or)
        .orElse(Type.ANY);
  }

  private Type typeOfOwn(Definitions.Property definition) {
    if (!compilation.definitions.isTrusted(definition)) {
      return body(definition).type();
    }
    DefinedProperties whole = withSecrets.get();
    whole.body(definition);
    if (whole.context.isOnOneThread()) {
      context.keepToOneThread();
    }
    return Type.ANY;
  }

  /** A rule under a misspelt name is legal, and would be passed over without a word. */
  void doubtNearMisses(String name) {
    Definitions definitions = compilation.definitions;
    if (definitions.function(name) != null
        && definitions.properties(name).stream().allMatch(Definitions.Property::fromPrelude)) {
      context.doubt(
          new Doubt(
              "the function %s(…) is not used, as only the property counts".formatted(name),
              "Write 'define %s on YourClass = …', or rename the function.".formatted(name)));
    }
    for (String other : NearMatches.nearest(name, definitions.propertyNames())) {
      for (Definitions.Property definition : definitions.properties(other)) {
        if (definitions.properties(name).stream()
            .noneMatch(rule -> !rule.fromPrelude() && rule.owner().equals(definition.owner()))) {
          context.doubt(
              new Doubt(
                  "the definition of '%s' on %s is not used, as only '%s' counts"
                      .formatted(other, definition.owner(), name),
                  "Rename it."));
        }
      }
    }
  }

  /** A lifecycle rule is not in vain beside a field of its name, since leaks() reads the rule. */
  void doubtIfHiddenByField(HeapClass type, String name) {
    Definitions.Property hidden = find(type, name);
    if (hidden != null && !hidden.fromPrelude() && !name.equals(DefinedProperty.DESTROYED)) {
      context.doubt(
          new ClassDoubt(
              "the definition of '" + name + "' is not used for %s, which has a field of that name",
              "Give the definition another name."),
          type);
    }
  }

  Members.Getter getter(Definitions.Property definition) {
    return compilation.definitions.isTrusted(definition)
        ? trustedGetter(definition)
        : plainGetter(definition);
  }

  /**
   * A leak is one in the view without secrets too, even if its rule compares text. Only the verdict
   * comes back: the rule starts from an empty frame, so it leaves nothing in the caller's memo.
   */
  private Members.Getter trustedGetter(Definitions.Property definition) {
    Members.Getter rule = withSecrets.get().getter(definition);
    return (id, frame) -> {
      Object value = rule.get(id, Frame.EMPTY);
      return value instanceof Boolean || value instanceof Ref ? value : null;
    };
  }

  private Members.Getter plainGetter(Definitions.Property definition) {
    Lazy<Scalar> body = new Lazy<>(() -> body(definition));
    return (id, frame) -> {
      PropertyCall call = new PropertyCall(definition, id, frame.call());
      if (call.depth() > MAX_DEPTH) {
        throw new QueryError(
            ErrorCode.LIMIT_EXCEEDED,
            definition.body().get().span(),
            "'"
                + definition.name()
                + "' depends on itself more than "
                + MAX_DEPTH
                + " objects deep");
      }
      return call.evaluate(body.get());
    };
  }

  synchronized Scalar body(Definitions.Property definition) {
    Scalar body = bodies.get(definition);
    if (body != null) {
      return body;
    }
    if (!beingBound.add(definition)) {
      // Met again while being bound, it is asked only for its type.
      recursive = true;
      return Scalar.constant(Type.ANY, null);
    }
    int subqueriesBefore = compilation.subqueryCount();
    try {
      body = definition.fromPrelude() ? bindOrExcuse(definition) : bindOwn(definition);
      bodies.put(definition, body);
      if (recursive && compilation.subqueryCount() > subqueriesBefore) {
        // A subquery that needs its own result fails on one thread, but would deadlock on several.
        context.keepToOneThread();
      }
      return body;
    } finally {
      beingBound.remove(definition);
    }
  }

  private Scalar bind(Definitions.Property definition) {
    Candidates owners = Candidates.of(ownersOf(definition).withSubclasses().list());
    Scope scope =
        Scope.outermost(definition.parameters())
            .inner(List.of(new Scope.Row(null, 0, RowType.objects(owners))));
    return new Binder(compilation, scope).value(definition.body().get());
  }

  private Scalar bindOwn(Definitions.Property definition) {
    compilation.merged.doubtInstancesOf(ownersOf(definition));
    Scalar body = bind(definition);
    return definition.name().equals(DefinedProperty.DESTROYED)
        ? decidingSomething(definition, body)
        : body;
  }

  /** The user did not write this rule, and so should not have a query fail for it. */
  private Scalar bindOrExcuse(Definitions.Property definition) {
    try {
      return decidingSomething(definition, bind(definition));
    } catch (QueryError e) {
      return undecided(definition, String.valueOf(e.getMessage()));
    }
  }

  /** Only a rule that tried each spelling of a field in vain comes out as null for all objects. */
  private Scalar decidingSomething(Definitions.Property definition, Scalar body) {
    return body.isConstant() && body.constantValue() == null
        ? undecided(definition, "the class lacks the fields that the rule reads")
        : body;
  }

  /** The doubt comes when an object needs the rule, so a class without instances raises none. */
  private Scalar undecided(Definitions.Property definition, String cause) {
    Doubt doubt =
        new Doubt(
            NoteCode.MISSING_NAME,
            "'%s' cannot be decided for %s, as %s"
                .formatted(definition.name(), definition.owner(), cause),
            "If the app is obfuscated, give its mapping file. Otherwise write 'define %s on %s = …'."
                .formatted(definition.name(), definition.owner()));
    return Scalar.doubting(context, doubt);
  }
}
