package dev.heapql;

import dev.heapql.query.catalog.AggregateDef;
import dev.heapql.query.catalog.FunctionDef;
import dev.heapql.query.catalog.SourceDef;
import dev.heapql.query.ir.Aggregation;
import dev.heapql.query.ir.Operands;
import dev.heapql.query.ir.ScalarFunction;
import dev.heapql.query.ir.Term;
import dev.heapql.query.rows.Cursor;
import dev.heapql.query.types.RowType;
import dev.heapql.work.Amounts;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collector;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the declarations of extensions into entries of one heap's catalog. */
final class ExtensionDefs {
  private final OpenHeap heap;

  ExtensionDefs(OpenHeap heap) {
    this.heap = heap;
  }

  FunctionDef function(Signature signature, DeclaredType result, Function<Row, ?> body) {
    return new FunctionDef(
        signature.doc(),
        arguments -> {
          ExtensionCall call = new ExtensionCall(signature, arguments, heap);
          ScalarFunction pure =
              values ->
                  hasNull(values)
                      ? null
                      : call.result(call.guarded(() -> body.apply(call.row(values))), result);
          ScalarFunction function =
              signature.isParallel ? pure : (ScalarFunction.Volatile) pure::apply;
          return Term.function(result.type(), signature.name, call.arguments(), function);
        });
  }

  AggregateDef aggregate(Signature signature, DeclaredType result, Collector<Row, ?, ?> collector) {
    return new AggregateDef(
        signature.doc(),
        (input, arguments) -> {
          ExtensionCall call = new ExtensionCall(signature, arguments, heap);
          ExtensionAggregate<?> aggregate = new ExtensionAggregate<>(call, collector, result);
          return new Aggregation(
              call.argument(0, input),
              result.type(),
              signature.isParallel ? arena -> aggregate.inParallel() : aggregate::onOneThread);
        });
  }

  SourceDef source(Signature signature, List<Column> columns, Extension.Source source) {
    List<DeclaredType> types = columns.stream().map(Column::type).map(DeclaredType::of).toList();
    RowType rowType =
        RowType.tuples(
            columns.stream().map(Column::name).toList(),
            types.stream().map(DeclaredType::type).toList());
    return SourceDef.of(
        signature.doc(),
        rowType,
        arguments -> {
          ExtensionCall call = new ExtensionCall(signature, arguments, heap);
          List<Function<Operands, @Nullable Object>> readers =
              call.arguments().stream().map(arguments::operand).toList();
          return operands -> {
            Object[] values = readers.stream().map(reader -> reader.apply(operands)).toArray();
            Iterable<Object[]> rows = () -> tuples(call, source, values, types);
            return hasNull(values) ? List.of() : rows;
          };
        });
  }

  private static Iterator<Object[]> tuples(
      ExtensionCall call, Extension.Source source, Object[] arguments, List<DeclaredType> types) {
    Stream<? extends List<?>> rows =
        call.guarded(
            () ->
                Objects.requireNonNull(
                    source.rows(call.session, call.row(arguments)), "it gave null, and not rows"));
    Iterator<? extends List<?>> rest = call.guarded(rows::iterator);
    return new Cursor<>() {
      @Override
      protected boolean advance() {
        if (call.guarded(rest::hasNext)) {
          return emit(tuple(call, call.guarded(rest::next), types));
        }
        call.run(rows::close);
        return false;
      }
    };
  }

  private static Object[] tuple(
      ExtensionCall call, @Nullable List<?> row, List<DeclaredType> types) {
    Object[] values = row == null ? new Object[0] : call.guarded(() -> row.toArray(new Object[0]));
    if (values.length != types.size()) {
      throw call.failure(
          "it gave a row of "
              + Amounts.count(values.length, "value", "values")
              + ", where it declares "
              + Amounts.count(types.size(), "column", "columns"));
    }
    Arrays.setAll(values, i -> call.result(values[i], types.get(i)));
    return values;
  }

  private static boolean hasNull(@Nullable Object[] values) {
    return Arrays.asList(values).contains(null);
  }
}
