package dev.heapql;

import dev.heapql.grammar.Statement;
import dev.heapql.query.Outcome;
import dev.heapql.query.context.Notes;
import dev.heapql.work.Job;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parsed statements, with what they are to be run with. */
record PreparedQuery(
    OpenSession session,
    String text,
    List<Statement> parsed,
    Map<String, @Nullable Object> parameters,
    @Nullable Cancellation cancellation)
    implements Query {
  @Override
  public Query with(Map<String, ?> more) {
    Map<String, @Nullable Object> all = new HashMap<>(parameters);
    more.forEach((name, value) -> all.put(name, session.toEngine(value)));
    return new PreparedQuery(session, text, parsed, all, cancellation);
  }

  @Override
  public Query with(Cancellation other) {
    return new PreparedQuery(session, text, parsed, parameters, other);
  }

  @Override
  public List<Query> statements() {
    return parsed.stream()
        .<Query>map(
            statement ->
                new PreparedQuery(
                    session, statement.span().text(), List.of(statement), parameters, cancellation))
        .toList();
  }

  @Override
  public int line() {
    return parsed.isEmpty() ? 1 : parsed.get(0).span().line();
  }

  @Override
  public Result run() {
    Job job = session.heap.job(cancellation);
    Outcome outcome = session.heap.run(job, this::runAll);
    session.heap.requireUnchanged();
    Result result = new StreamedResult(session, outcome, job);
    if (result.kind() == Result.Kind.ASSERTION_UNDECIDED) {
      throw new HeapQlException(result);
    }
    return result;
  }

  private Outcome runAll() {
    Outcome last = Outcome.withoutRows(Outcome.Kind.DEFINITION, "", new Notes());
    for (Statement statement : parsed) {
      Job.checkpoint();
      last = session.interpreter.run(statement, parameters);
      session.notesListener.accept(last.notes());
      if (last.kind() == Outcome.Kind.ASSERTION_FAILED
          || last.kind() == Outcome.Kind.ASSERTION_UNDECIDED) {
        break;
      }
    }
    return last;
  }
}
