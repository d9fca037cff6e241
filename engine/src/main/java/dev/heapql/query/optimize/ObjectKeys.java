package dev.heapql.query.optimize;

import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.FreeSymbols;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.ScalarFunction;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import dev.heapql.query.ir.Terms;
import dev.heapql.query.types.Equality;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Values;
import dev.heapql.query.vector.CodedVector;
import dev.heapql.query.vector.Vector;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Recognizes the conditions that at most one object can meet, and tells which object that is. */
final class ObjectKeys {
  private final Context context;

  ObjectKeys(Context context) {
    this.context = context;
  }

  /** Whether a term is a column, or with a name, that built-in property of it. */
  static boolean reads(Term term, Symbol object, String builtIn) {
    if (builtIn.isEmpty()) {
      return term instanceof Term.Column column && column.symbol().equals(object);
    }
    return term instanceof Term.Member member
        && member.reader().builtIn().equals(builtIn)
        && reads(member.owner(), object, "");
  }

  /**
   * For {@code object = x} or {@code object.address = a}: a term that gives the object, or null.
   *
   * @param unavailable what that term must not read
   */
  Optional<Term> ofAnyClass(Term condition, Symbol object, List<Symbol> unavailable) {
    return find(condition, object, unavailable, /* classes= */ null);
  }

  /** The same for the objects of a scan. */
  Optional<Term> ofScan(Term condition, Plan.Instances scan) {
    return find(condition, scan.object(), scan.outputs(), scan.classes());
  }

  private Optional<Term> find(
      Term condition, Symbol object, List<Symbol> unavailable, @Nullable ClassSet classes) {
    if (!(condition instanceof Term.Equal equal)) {
      return Optional.empty();
    }
    boolean isOnLeft = FreeSymbols.readsAny(equal.left(), unavailable);
    Term own = isOnLeft ? equal.left() : equal.right();
    Term other = isOnLeft ? equal.right() : equal.left();
    Term otherKey = isOnLeft ? equal.rightKey() : equal.leftKey();
    if (FreeSymbols.readsAny(other, unavailable) || Terms.contains(other, ObjectKeys::isVolatile)) {
      return Optional.empty();
    }
    if (reads(own, object, "address") && other.type().kind().isNumeric()) {
      return Optional.of(atAddress(otherKey));
    }
    if (!reads(own, object, "")) {
      return Optional.empty();
    }
    if (equal.byIdentity() || isObjectWithoutValue(other.constantValue(), equal)) {
      return Optional.of(otherKey.converted(Type.OBJECT, new OnlyObjects(() -> {})));
    }
    if (classes == null || !classes.list().stream().allMatch(type -> hasNoValue(type, equal))) {
      return Optional.empty();
    }
    Equality.Side side = isOnLeft ? equal.equality().left() : equal.equality().right();
    return Optional.of(otherKey.converted(Type.OBJECT, new OnlyObjects(showing(classes, side))));
  }

  private Term atAddress(Term address) {
    HeapObjects objects = context.objects();
    ScalarFunction find =
        new ScalarFunction.Unary(
            key -> key instanceof Long at ? Ref.orNull(objects.idOf(at)) : null);
    return Term.function(Type.OBJECT, "object", List.of(address), find);
  }

  /** The equality never sees the scan's objects, and needs one to doubt a key of another sort. */
  private Runnable showing(ClassSet classes, Equality.Side side) {
    HeapObjects objects = context.objects();
    Optional<Ref> example =
        classes.list().stream()
            .filter(type -> objects.count(type) > 0)
            .findFirst()
            .map(type -> new Ref(objects.firstOf(type)));
    return () -> example.ifPresent(object -> side.key(object, /* byIdentity= */ false));
  }

  private boolean isObjectWithoutValue(@Nullable Object constant, Term.Equal equal) {
    return constant instanceof Ref ref && hasNoValue(context.objects().classOf(ref.id()), equal);
  }

  /** Strings, boxes, enums and classes may equal other objects than themselves. */
  private boolean hasNoValue(HeapClass type, Term.Equal equal) {
    Values values = context.values();
    return values.isComparedByAddress(type)
        || (equal.equality().meansObjects() && values.types().hasValue(type));
  }

  private static boolean isVolatile(Term term) {
    return term instanceof Term.Call call && call.function().isVolatile();
  }

  /** Turns the keys that are no objects into null. */
  private static final class OnlyObjects extends ScalarFunction.Unary {
    private final Runnable beforeEachBatch;

    OnlyObjects(Runnable beforeEachBatch) {
      super(key -> key instanceof Ref ? key : null);
      this.beforeEachBatch = beforeEachBatch;
    }

    @Override
    public Vector apply(List<Vector> arguments, int rows) {
      beforeEachBatch.run();
      Vector keys = arguments.get(0);
      return CodedVector.idsIn(keys) != null ? keys : super.apply(arguments, rows);
    }
  }
}
