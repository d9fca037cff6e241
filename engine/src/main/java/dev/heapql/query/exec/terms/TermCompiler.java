package dev.heapql.query.exec.terms;

import dev.heapql.query.exec.Run;
import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.Frame;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import dev.heapql.query.ir.Terms;
import dev.heapql.query.vector.ConstantVector;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Lazy;
import java.util.List;

/** Turns terms into evaluators. */
public final class TermCompiler {
  private final Run run;

  public TermCompiler(Run run) {
    this.run = run;
  }

  public List<Evaluator> compile(List<Term> terms) {
    return terms.stream().map(this::compile).toList();
  }

  public Evaluator compile(Term term) {
    if (term instanceof Term.Constant constant) {
      return (batch, frame) -> new ConstantVector(constant.value(), batch.size());
    }
    if (term instanceof Term.Column column) {
      return (batch, frame) -> read(column.symbol(), batch, frame);
    }
    return Terms.isInvariant(term) ? once(compileOperation(term)) : compileOperation(term);
  }

  private static Vector read(Symbol symbol, Batch batch, Frame frame) {
    Vector own = batch.find(symbol);
    return own != null ? own : new ConstantVector(frame.valueOf(symbol), batch.size());
  }

  /** It is computed when a row first needs it, so that what no row reaches raises no doubt. */
  private Evaluator once(Evaluator evaluator) {
    Lazy<Vector> value = new Lazy<>(() -> evaluator.evaluate(Batch.ONE_ROW, run.frame()));
    return (batch, frame) -> new ConstantVector(value.get().get(0), batch.size());
  }

  private Evaluator compileOperation(Term term) {
    if (term instanceof Term.Field field) {
      Evaluator row = compile(field.row());
      return (batch, frame) -> row.evaluate(batch, frame).map(field.column().read());
    }
    if (term instanceof Term.Member member) {
      Evaluator owner = compile(member.owner());
      return (batch, frame) -> member.reader().read(owner.evaluate(batch, frame), frame.call());
    }
    if (term instanceof Term.Call call) {
      List<Evaluator> operands = compile(call.operands());
      return (batch, frame) ->
          call.function().apply(Evaluator.evaluateAll(operands, batch, frame), batch.size());
    }
    if (term instanceof Term.Tuple tuple) {
      return tuple(tuple);
    }
    if (term instanceof Term.Conditional conditional) {
      return new ConditionalEvaluator(conditional, this, run.context().values());
    }
    if (term instanceof Term.Equal equal) {
      return new EqualEvaluator(equal, this);
    }
    if (term instanceof Term.In in) {
      return InEvaluators.of(in, run);
    }
    return new SubqueryEvaluator((Term.Subquery) term, run);
  }

  private Evaluator tuple(Term.Tuple tuple) {
    List<Evaluator> fields = compile(tuple.fields());
    Evaluator presence = compile(tuple.presence());
    return (batch, frame) -> {
      Batch rows = new Batch(List.of(), Evaluator.evaluateAll(fields, batch, frame), batch.size());
      Vector present = presence.evaluate(batch, frame);
      return Vector.generate(batch.size(), row -> present.isNull(row) ? null : rows.row(row));
    };
  }
}
