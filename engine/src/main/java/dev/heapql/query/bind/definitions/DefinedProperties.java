package dev.heapql.query.bind.definitions;

import static java.util.Objects.requireNonNullElse;

import dev.heapql.ErrorCode;
import dev.heapql.NoteCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.NearMatches;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.Ref;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.Compilation;
import dev.heapql.query.bind.Scope;
import dev.heapql.query.bind.members.Getter;
import dev.heapql.query.bind.names.UnknownName;
import dev.heapql.query.bind.operators.OperatorBinder;
import dev.heapql.query.catalog.DefinedProperty;
import dev.heapql.query.context.ClassDoubt;
import dev.heapql.query.context.Context;
import dev.heapql.query.exec.PlanRunner;
import dev.heapql.query.ir.ClassPattern;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.PropertyCall;
import dev.heapql.query.ir.Relation;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import dev.heapql.query.ir.Terms;
import dev.heapql.query.types.Candidates;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.ValueRules;
import dev.heapql.query.vector.CodedVector;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Doubt;
import dev.heapql.work.Lazy;
import dev.heapql.work.QueryError;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Binds and runs the properties made by {@code define … on}. */
public final class DefinedProperties {
  /** Each level takes several frames of the Java stack. */
  private static final int MAX_DEPTH = 200;

  private final Compilation compilation;
  private final Context context;

  /** The object that a body is about. */
  private final Symbol self = new Symbol("");

  /** In a view without secrets, what binds the trusted rules against the whole dump. */
  private final Lazy<DefinedProperties> withSecrets;

  // Guarded by this: a body is bound by whichever thread first meets an object that needs it.
  private final IdentityHashMap<Definitions.Property, Term> bodies = new IdentityHashMap<>();
  private final IdentityHashMap<Definitions.Property, Getter> getters = new IdentityHashMap<>();
  private final Set<Definitions.Property> beingBound =
      Collections.newSetFromMap(new IdentityHashMap<>());

  private boolean recursive;

  public DefinedProperties(Compilation compilation) {
    this.compilation = compilation;
    this.context = compilation.context;
    this.withSecrets =
        new Lazy<>(
            () ->
                new DefinedProperties(
                    new Compilation(context.withSecrets(), compilation.definitions.trusted())));
  }

  /** The definition for the nearest class up from this one. */
  public Definitions.@Nullable Property find(HeapClass type, String name) {
    return find(type, compilation.definitions.properties(name));
  }

  public boolean isDefinedOnAny(List<HeapClass> types, String name) {
    List<Definitions.Property> definitions = compilation.definitions.properties(name);
    return types.stream().anyMatch(type -> find(type, definitions) != null);
  }

  /** The definitions of {@code value} and {@code text}, as they are when each is first needed. */
  public ValueRules valueRules() {
    Map<String, List<Definitions.Property>> byName = new ConcurrentHashMap<>();
    return (type, name) -> {
      Definitions.Property found =
          find(type, byName.computeIfAbsent(name, compilation.definitions::allProperties));
      if (found == null) {
        return null;
      }
      Getter getter = getter(found);
      return new ValueRules.Rule(id -> getter.get(id, null), found.fromPrelude());
    };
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
  public Type typeOf(String name) {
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

    return Type.ANY;
  }

  /** A rule under a misspelt name is legal, and would be passed over without a word. */
  public void doubtNearMisses(String name) {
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
        if (!definition.fromPrelude()
            && definitions.properties(name).stream()
                .noneMatch(
                    rule -> !rule.fromPrelude() && rule.owner().equals(definition.owner()))) {
          context.doubt(
              new Doubt(
                  "the definition of '%s' on %s is not used, as only '%s' counts"
                      .formatted(other, definition.owner(), name),
                  "Rename it."));
        }
      }
    }
  }

  /** A lifecycle or a value is not in vain beside a field of its name, as the engine reads it. */
  public void doubtIfHiddenByField(HeapClass type, String name) {
    Definitions.Property hidden = find(type, name);
    boolean isReadByEngine =
        name.equals(DefinedProperty.DESTROYED) || ValueRules.isNameOfRule(name);
    if (hidden != null && !hidden.fromPrelude() && !isReadByEngine) {
      context.doubt(
          new ClassDoubt(
              "the definition of '" + name + "' is not used for %s, which has a field of that name",
              "Give the definition another name."),
          type);
    }
  }

  public synchronized Getter getter(Definitions.Property definition) {
    return getters.computeIfAbsent(
        definition,
        absent ->
            compilation.definitions.isTrusted(definition)
                ? trustedGetter(definition)
                : new BodyGetter(definition));
  }

  /**
   * A leak is one in the view without secrets too, even if its rule compares text. Only the verdict
   * comes back: the rule has no caller, so it leaves nothing in the caller's memo.
   */
  private Getter trustedGetter(Definitions.Property definition) {
    Getter rule = withSecrets.get().getter(definition);
    return (id, caller) -> {
      Object value = rule.get(id, null);
      return value instanceof Boolean || value instanceof Ref ? value : null;
    };
  }

  public synchronized Term body(Definitions.Property definition) {
    Term body = bodies.get(definition);
    if (body != null) {
      return body;
    }
    if (!beingBound.add(definition)) {
      // Met again while being bound, it is asked only for its type.
      recursive = true;
      return Term.constant(Type.ANY, null);
    }

    try {
      body = definition.fromPrelude() ? bindOrExcuse(definition) : bindUsers(definition);
      bodies.put(definition, body);
      if (recursive && Terms.hasSubquery(body)) {
        // A subquery that needs its own result fails on one thread, but would deadlock on several.
        context.keepToOneThread();
      }
      return body;
    } finally {
      beingBound.remove(definition);
    }
  }

  private Term bind(Definitions.Property definition) {
    Candidates owners = Candidates.of(ownersOf(definition).withSubclasses().list());
    Scope scope =
        Scope.outermost(definition.parameters())
            .inner(
                List.of(
                    new Scope.Row(
                        null, Relation.of(RowType.objects(owners), new Plan.OneRow(), self))));
    return new Binder(compilation, scope).value(definition.body().get());
  }

  private Term bindUsers(Definitions.Property definition) {
    boolean isFromFile = userRules().fileOf(definition.body().get().span()).isPresent();
    return isFromFile ? bindFromFile(definition) : bindOwn(definition);
  }

  /**
   * Makes the checks that {@code define} makes at once in a session. But a file serves many dumps:
   * its class may be absent, or of a version with other fields.
   */
  private Term bindFromFile(Definitions.Property definition) {
    Expr written = definition.body().get();
    ClassPattern owners = ownersOf(definition);
    if (owners.named().isEmpty()) {
      return Term.constant(Type.ANY, null);
    }
    PropertyDefiner.refuseSelfReference(definition.name(), owners, written);
    try {
      Term body = bindOwn(definition);
      if (definition.name().equals(DefinedProperty.DESTROYED)) {
        new OperatorBinder(compilation.binder(Map.of())).requireCondition(body, written.span());
      }
      return body;
    } catch (UnknownName e) {
      String place =
          userRules().placeOf(requireNonNullElse(e.span(), written.span())).orElse("a rule");
      String cause =
          "'%s' cannot be decided for %s, as at %s %s"
              .formatted(definition.name(), definition.owner(), place, e.getMessage());
      String remedy = e.hint() + " Write try(…) around a name that only some dumps have.";
      if (ValueRules.isNameOfRule(definition.name())) {
        // A cell is printed outside the statement, so the doubt alone would never be seen.
        context.note((cause + ". " + e.hint()).strip());
      }
      return Term.doubting(context, new Doubt(cause, remedy.strip()));
    }
  }

  private UserRules userRules() {
    return compilation.definitions.userRules().files();
  }

  private Term bindOwn(Definitions.Property definition) {
    compilation.merged.doubtInstancesOf(ownersOf(definition));
    Term body = bind(definition);
    return definition.name().equals(DefinedProperty.DESTROYED)
        ? decidingSomething(definition, body)
        : body;
  }

  /** The user did not write this rule, and so should not have a query fail for it. */
  private Term bindOrExcuse(Definitions.Property definition) {
    try {
      Term body = bind(definition);
      return definition.body().get() instanceof Expr.Literal
          ? body
          : decidingSomething(definition, body);
    } catch (QueryError e) {
      return undecided(definition, String.valueOf(e.getMessage()));
    }
  }

  /** Only a rule that tried each spelling of a field in vain comes out as null for all objects. */
  private Term decidingSomething(Definitions.Property definition, Term body) {
    return body.isConstant() && body.constantValue() == null
        ? undecided(definition, "the class lacks the fields that the rule reads")
        : body;
  }

  /** The doubt comes when an object needs the rule, so a class without instances raises none. */
  private Term undecided(Definitions.Property definition, String cause) {
    if (definition.fromPrelude() && DefinedProperty.onlyExplainsLeaks(definition.name())) {
      return Term.constant(Type.ANY, null);
    }
    Doubt doubt =
        new Doubt(
            NoteCode.MISSING_NAME,
            "'%s' cannot be decided for %s, as %s"
                .formatted(definition.name(), definition.owner(), cause),
            "If the app is obfuscated, give its mapping file. Otherwise write 'define %s on %s = …'."
                .formatted(definition.name(), definition.owner()));
    return Term.doubting(context, doubt);
  }

  /** Evaluates a definition, which is bound and compiled when an object first needs it. */
  private final class BodyGetter implements Getter {
    private final Definitions.Property definition;
    private final Lazy<PlanRunner.Body> compiled;

    /** Whether it can reach no definition, and so needs no record of the calls in progress. */
    private final Lazy<Boolean> isLeaf;

    BodyGetter(Definitions.Property definition) {
      this.definition = definition;
      this.compiled = new Lazy<>(() -> compilation.runner.compile(body(definition), self));
      this.isLeaf = new Lazy<>(() -> Terms.isCheapToRepeat(body(definition)));
    }

    @Override
    public @Nullable Object get(int id, @Nullable PropertyCall caller) {
      PropertyCall call = new PropertyCall(definition, id, caller);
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
      return call.evaluate(
          () -> compiled.get().evaluate(CodedVector.ofObjects(new int[] {id}), call).get(0));
    }

    @Override
    public Vector getAll(int[] ids, @Nullable PropertyCall caller) {
      return isLeaf.get()
          ? compiled.get().evaluate(CodedVector.ofObjects(ids), null)
          : Getter.super.getAll(ids, caller);
    }
  }
}
