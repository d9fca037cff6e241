package dev.heapql.query.builtin.functions;

import dev.heapql.ErrorCode;
import dev.heapql.NoteCode;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.text.Texts;
import dev.heapql.model.values.Composite;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.catalog.Doc;
import dev.heapql.query.catalog.FunctionDef;
import dev.heapql.query.catalog.Ordered;
import dev.heapql.query.context.ClassDoubt;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.LikelyKind;
import dev.heapql.query.types.PlainValues;
import dev.heapql.query.types.TextLiterals;
import dev.heapql.query.types.Times;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.ValueOrder;
import dev.heapql.query.types.Values;
import dev.heapql.work.Doubt;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions on values of any type. */
public final class GeneralFunctions {
  private static final ClassDoubt NO_HOLDER =
      new ClassDoubt(
          "what a %s holds is not known, and counts as null",
          "Read one of its fields, or say which with 'define value on Class = …'.");

  private GeneralFunctions() {}

  public static List<FunctionDef> all() {
    return List.of(
        new FunctionDef(
            new Doc(
                "empty(query)",
                "Whether a query has no rows, or a collection no elements.",
                "assert empty(instances(byte[] where length > 1GB))"),
            arguments -> arguments.isEmpty(0)),
        new FunctionDef(
            new Doc(
                "coalesce(value, …)",
                "The first value that is not null.",
                "select coalesce(text, \"none\") from objects() limit 3"),
            GeneralFunctions::coalesce),
        new FunctionDef(
            new Doc(
                "least(value, …)", "The least value that is not null.", "select least(3, 1, 2)"),
            arguments -> choose(arguments, (best, next) -> ValueOrder.compare(next, best) < 0)),
        new FunctionDef(
            new Doc(
                "greatest(value, …)",
                "The greatest value that is not null.",
                "select greatest(3, 1, 2)"),
            arguments -> choose(arguments, (best, next) -> ValueOrder.compare(next, best) > 0)),
        new FunctionDef(
            new Doc(
                "tuple(value, …)",
                "Several values as one, which compares from left to right.",
                "select max(tuple(total, id)) from Order"),
            GeneralFunctions::tuple),
        new FunctionDef(
            new Doc(
                "unwrap(value)",
                "What an Optional, an atomic or a weak or soft reference holds, or null if it is empty. Any other [value type](values.md) gives what it is compared as.",
                "select unwrap(city) from Customer limit 3"),
            GeneralFunctions::unwrap),
        JsonText.function(),
        new FunctionDef(
            new Doc(
                "dominates(object, other)",
                "Whether the other would be freed with the object, as every path to it passes that one.",
                "select count(*) from OrderRepository r, Order o where dominates(r, o)"),
            GeneralFunctions::dominates),
        new FunctionDef(
            new Doc(
                "try(value)",
                "The value, or null if it names a class or field that this dump lacks. For rules that must suit many dumps.",
                "select try(noSuchField) from instances(Activity)"),
            arguments -> arguments.valueIfKnown(0).orElse(Term.constant(Type.ANY, null))),
        new FunctionDef(
            new Doc(
                "known(value)",
                "Whether this dump has all the classes and fields that an expression names.",
                "select known(android.app.Activity.class)"),
            arguments -> Term.constant(Type.BOOLEAN, arguments.valueIfKnown(0).isPresent())),
        new FunctionDef(
            new Doc(
                "has_values()",
                "Whether the dump has primitive fields. A Perfetto heap graph has only those that hold references.",
                "select has_values()"),
            arguments -> Term.constant(Type.BOOLEAN, !arguments.snapshot().isHeapGraph())),
        new FunctionDef(
            new Doc(
                "doubt(cause, remedy[, code])",
                "Null, with a doubt for each query that reaches it. For the case in which a rule cannot tell. The code is one of the library's `NoteCode`s.",
                "select case when total < 0 then doubt(\"a total is negative\", \"Fix the import.\") else total end from Order limit 3"),
            GeneralFunctions::doubt));
  }

  private static Term doubt(Arguments arguments) {
    NoteCode code = arguments.has(2) ? arguments.word(2, NoteCode.class) : NoteCode.OTHER;
    Doubt doubt = new Doubt(code, arguments.constantText(0), arguments.constantText(1));
    return Term.doubting(arguments.context(), doubt);
  }

  /** What follows the first value is not evaluated, and so raises no doubt. */
  private static Term dominates(Arguments arguments) {
    Context context = arguments.context();
    context.needDominators();
    return Term.call(
        Type.BOOLEAN,
        List.of(arguments.value(0), arguments.value(1)),
        given ->
            given[0] != null
                && given[1] != null
                && context
                    .snapshot()
                    .dominatorTree()
                    .dominates(objectIn(given[0], arguments, 0), objectIn(given[1], arguments, 1)));
  }

  private static int objectIn(Object value, Arguments arguments, int index) {
    int id = Values.id(value);
    if (id == HeapObjects.NONE) {
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          arguments.span(index),
          "an object is needed here, and this is "
              + arguments.context().values().describeType(value));
    }
    return id;
  }

  private static Term coalesce(Arguments arguments) {
    List<Term> operands = operandsOf(arguments);
    return arguments.folded(
        new Term.Conditional(Term.commonType(operands), Term.Conditional.Form.COALESCE, operands));
  }

  private static List<Term> operandsOf(Arguments arguments) {
    return IntStream.range(0, arguments.count()).mapToObj(arguments::value).toList();
  }

  /** Keeps the first value that is not null, until another is better. */
  private static Term choose(Arguments arguments, BiPredicate<Object, Object> nextIsBetter) {
    List<Term> operands =
        IntStream.range(0, arguments.count())
            .mapToObj(
                i -> Ordered.require(arguments.value(i), arguments.context(), arguments.span(i)))
            .toList();
    Context context = arguments.context();
    Map<Object, TextLiterals> literals = new HashMap<>();
    for (Term operand : operands) {
      if (operand.constantValue() instanceof String text) {
        literals.put(text, new TextLiterals(List.of(text), context, arguments.span()));
      }
    }
    BiFunction<Object, Object, @Nullable Object> plainBeside =
        (value, other) -> {
          TextLiterals literal = value instanceof String ? literals.get(value) : null;
          return literal != null && literal.appliesTo(other)
              ? literal.beside(other)
              : context.values().plain(value);
        };
    return Term.call(
        Term.commonType(operands),
        operands,
        given -> {
          Object best = null;
          for (Object next : given) {
            if (best == null || next == null) {
              best = best == null ? next : best;
              continue;
            }
            Object a = plainBeside.apply(best, next);
            Object b = plainBeside.apply(next, best);
            if (b != null
                && (a == null
                    || nextIsBetter.test(
                        Times.beside(a, b, context), Times.beside(b, a, context)))) {
              best = next;
            }
          }
          return best;
        });
  }

  private static Term unwrap(Arguments arguments) {
    Term value = arguments.value(0);
    if (!value.type().mayBeObject()) {
      return value;
    }
    Context context = arguments.context();
    boolean isDuration = LikelyKind.of(value.type(), context) == Type.Kind.MILLISECONDS;
    return isDuration
        ? NumberFunctions.asNumber(value, context, arguments.span(0))
        : value.map(Type.ANY, given -> given instanceof Ref ref ? heldBy(ref, context) : given);
  }

  private static @Nullable Object heldBy(Ref holder, Context context) {
    HeapClass type = context.objects().classOf(holder.id());
    if (type.isA("java.lang.ref.Reference")) {
      return context.objects().field("referent").value(holder.id());
    }
    Object held = context.values().types().heldBy(holder);
    if (holder.equals(held) && context.snapshot().texts().formOf(type) == Texts.Form.OTHER) {
      context.doubt(NO_HOLDER, type);
      return null;
    }
    return held == null ? null : PlainValues.of(held);
  }

  private static Term tuple(Arguments arguments) {
    Values values = arguments.context().values();
    return Term.call(
        Type.ANY,
        operandsOf(arguments),
        given -> {
          List<@Nullable Object> keys = new ArrayList<>();
          StringJoiner text = new StringJoiner(", ", "(", ")");
          for (Object part : given) {
            Object key = values.keyOrNull(part);
            // A list cannot be spilled to disk, as a key must be.
            keys.add(key instanceof List ? values.show(key) : key);
            text.add(values.show(key));
          }
          return new Composite(Composite.Kind.TUPLE, keys, text.toString());
        });
  }
}
