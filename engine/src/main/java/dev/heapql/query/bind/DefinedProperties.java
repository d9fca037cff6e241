package dev.heapql.query.bind;

import dev.heapql.grammar.QueryError;
import dev.heapql.model.HeapClass;
import dev.heapql.query.plan.Candidates;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.Frame;
import dev.heapql.query.plan.RowType;
import dev.heapql.query.plan.Scalar;
import dev.heapql.query.plan.Type;
import dev.heapql.work.Lazy;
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

  // Guarded by this: a body is bound by whichever thread first meets an object that needs it.
  private final IdentityHashMap<Definitions.Property, Scalar> bodies = new IdentityHashMap<>();
  private final Set<Definitions.Property> beingBound =
      Collections.newSetFromMap(new IdentityHashMap<>());

  private boolean recursive;

  DefinedProperties(Compilation compilation) {
    this.compilation = compilation;
    this.context = compilation.context;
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
        if (definition.owner().equals(ancestor.name())) {
          return definition;
        }
      }
    }
    return null;
  }

  /** Binds the user's definitions now, so that their errors and needs are known before any row. */
  Type typeOf(String name) {
    return compilation.definitions.properties(name).stream()
        .map(definition -> definition.fromPrelude() ? Type.ANY : body(definition).type())
        .reduce(Type::or)
        .orElse(Type.ANY);
  }

  void check(Definitions.Property definition) {
    body(definition);
  }

  Members.Getter getter(Definitions.Property definition) {
    Lazy<Scalar> body = new Lazy<>(() -> body(definition));
    return (id, frame) -> {
      Frame.Call caller = frame.call();
      for (Frame.Call active = caller; active != null; active = active.caller()) {
        if (active.object() == id && active.definition() == definition) {
          return null;
        }
      }
      int depth = caller == null ? 1 : caller.depth() + 1;
      if (depth > MAX_DEPTH) {
        throw new QueryError(
            definition.body().get().span(),
            "'"
                + definition.name()
                + "' depends on itself more than "
                + MAX_DEPTH
                + " objects deep");
      }
      return body.get().in(Frame.of(new Frame.Call(definition, id, depth, caller)));
    };
  }

  private synchronized Scalar body(Definitions.Property definition) {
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
      body = definition.fromPrelude() ? bindOrExcuse(definition) : bind(definition);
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
    Candidates owners =
        Candidates.of(context.snapshot().classes().subclassesOf(definition.owner()).list());
    Scope scope =
        Scope.outermost(definition.parameters())
            .inner(List.of(new Scope.Row(null, 0, RowType.objects(owners))));
    return new Binder(compilation, scope).value(definition.body().get());
  }

  /** The user did not write this rule, and so should not have a query fail for it. */
  private Scalar bindOrExcuse(Definitions.Property definition) {
    try {
      Scalar body = bind(definition);
      // Only a rule that tried each spelling of a field in vain comes out as null for all objects.
      return body.isConstant() && body.constantValue() == null
          ? excuse(definition, "the class lacks the fields that the rule reads")
          : body;
    } catch (QueryError e) {
      return excuse(definition, String.valueOf(e.getMessage()));
    }
  }

  private Scalar excuse(Definitions.Property definition, String cause) {
    context.note(
        "'%s' is null for %s, as %s; if the app is obfuscated, pass its --mapping file"
            .formatted(definition.name(), definition.owner(), cause));
    return Scalar.constant(Type.ANY, null);
  }
}
