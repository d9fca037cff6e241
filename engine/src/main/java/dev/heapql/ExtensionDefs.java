package dev.heapql;

import dev.heapql.query.catalog.AggregateDef;
import dev.heapql.query.catalog.FunctionDef;
import dev.heapql.query.catalog.SourceDef;
import dev.heapql.query.ir.Aggregation;
import dev.heapql.query.ir.Operands;
import dev.heapql.query.ir.ScalarFunction;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.RowType;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collector;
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
    Set<ExtensionRows> open = ConcurrentHashMap.newKeySet();
    heap.atEnd(() -> open.forEach(ExtensionRows::close));
    return SourceDef.of(
        signature.doc(),
        rowType,
        arguments -> {
          ExtensionCall call = new ExtensionCall(signature, arguments, heap);
          List<Function<Operands, @Nullable Object>> readers =
              call.arguments().stream().map(arguments::operand).toList();
          return operands -> {
            Object[] values = readers.stream().map(reader -> reader.apply(operands)).toArray();
            Iterable<Object[]> rows =
                () ->
                    new ExtensionRows(
                        call, () -> source.rows(call.session, call.row(values)), types, open);
            return hasNull(values) ? List.of() : rows;
          };
        });
  }

  private static boolean hasNull(@Nullable Object[] values) {
    return Arrays.asList(values).contains(null);
  }
}
