package dev.heapql.query.builtin;

import static java.util.Objects.requireNonNull;

import dev.heapql.NoteCode;
import dev.heapql.query.plan.OpaqueValues;
import dev.heapql.query.plan.Relation;
import dev.heapql.query.plan.Scalar;
import dev.heapql.query.plan.Type;
import dev.heapql.query.plan.Values;
import dev.heapql.work.Doubt;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** The functions on values of any type. */
final class GeneralFunctions {
  private GeneralFunctions() {}

  static List<FunctionDef> all() {
    return List.of(
        new FunctionDef(
            new Doc(
                "empty(query)",
                "Whether a query has no rows, or a collection no elements.",
                "assert empty(instances(byte[] where length > 1GB))"),
            GeneralFunctions::empty),
        new FunctionDef(
            new Doc(
                "coalesce(value, …)",
                "The first value that is not null.",
                "select coalesce(text, \"none\") from objects() limit 3"),
            GeneralFunctions::coalesce),
        new FunctionDef(
            new Doc(
                "least(value, …)", "The least value that is not null.", "select least(3, 1, 2)"),
            arguments -> choose(arguments, (best, next) -> Values.compare(next, best) < 0)),
        new FunctionDef(
            new Doc(
                "greatest(value, …)",
                "The greatest value that is not null.",
                "select greatest(3, 1, 2)"),
            arguments -> choose(arguments, (best, next) -> Values.compare(next, best) > 0)),
        new FunctionDef(
            new Doc(
                "try(value)",
                "The value, or null if it names a class or field that this dump lacks. For rules that must suit many dumps.",
                "select try(noSuchField) from instances(Activity)"),
            arguments -> arguments.valueIfKnown(0).orElse(Scalar.constant(Type.ANY, null))),
        new FunctionDef(
            new Doc(
                "known(value)",
                "Whether this dump has all the classes and fields that an expression names.",
                "select known(android.app.Activity.class)"),
            arguments -> Scalar.constant(Type.BOOLEAN, arguments.valueIfKnown(0).isPresent())),
        new FunctionDef(
            new Doc(
                "doubt(cause, remedy[, code])",
                "Null, with a doubt for each query that reaches it. For the case in which a rule cannot tell. The code is one of the library's `NoteCode`s.",
                "select case when total < 0 then doubt(\"a total is negative\", \"Fix the import.\") else total end from Order limit 3"),
            GeneralFunctions::doubt));
  }

  private static Scalar doubt(Arguments arguments) {
    NoteCode code = arguments.has(2) ? arguments.word(2, NoteCode.class) : NoteCode.OTHER;
    Doubt doubt = new Doubt(code, arguments.constantText(0), arguments.constantText(1));
    return Scalar.doubting(arguments.context(), doubt);
  }

  private static Scalar empty(Arguments arguments) {
    Relation rows = arguments.contents(0);
    return rows.summarized(Type.BOOLEAN, frame -> !rows.rows(frame).iterator().hasNext());
  }

  /** What follows the first value is not evaluated, and so raises no doubt. */
  private static Scalar coalesce(Arguments arguments) {
    List<Scalar> operands = operandsOf(arguments);
    return Scalar.from(
        Type.commonTo(operands),
        operands,
        frame -> {
          for (Scalar operand : operands) {
            Object value = operand.in(frame);
            if (value != null) {
              return value;
            }
          }
          return null;
        });
  }

  private static List<Scalar> operandsOf(Arguments arguments) {
    return IntStream.range(0, arguments.count()).mapToObj(arguments::value).toList();
  }

  /** Keeps the first value that is not null, until another is better. */
  private static Scalar choose(Arguments arguments, BiPredicate<Object, Object> nextIsBetter) {
    List<Scalar> operands =
        operandsOf(arguments).stream().map(new OpaqueValues(arguments.context())::asKey).toList();
    Values values = arguments.context().values();
    return Scalar.from(
        Type.commonTo(operands),
        operands,
        frame -> {
          Object best = null;
          for (Scalar operand : operands) {
            Object next = operand.in(frame);
            if (best == null
                || (next != null
                    && nextIsBetter.test(
                        requireNonNull(values.plain(best)), requireNonNull(values.plain(next))))) {
              best = next;
            }
          }
          return best;
        });
  }
}
