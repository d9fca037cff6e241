package dev.heapql;

import dev.heapql.query.Outcome;
import dev.heapql.query.exec.Batch;
import dev.heapql.query.rows.Cursor;
import dev.heapql.query.types.Type;
import dev.heapql.work.Doubt;
import dev.heapql.work.Job;
import dev.heapql.work.Lazy;
import dev.heapql.work.Note;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An outcome, whose rows are computed as the job of the query that made it. */
final class StreamedResult implements Result {
  private final OpenSession session;
  private final Outcome outcome;
  private final Job job;
  private final List<Column> columns;

  StreamedResult(OpenSession session, Outcome outcome, Job job) {
    this.session = session;
    this.outcome = outcome;
    this.job = job;
    this.columns =
        IntStream.range(0, outcome.names().size())
            .mapToObj(i -> new Column(outcome.names().get(i), typeOf(outcome.types().get(i))))
            .toList();
  }

  @Override
  public Kind kind() {
    return Kind.valueOf(outcome.kind().name());
  }

  @Override
  public String message() {
    return outcome.message();
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public List<Note> information() {
    return session.heap.run(job, outcome.notes()::information).stream()
        .map(note -> new Note(note.code(), note.text()))
        .toList();
  }

  @Override
  public List<Doubt> doubts() {
    return published(session.heap.run(job, outcome.notes()::doubts));
  }

  static List<Doubt> published(List<dev.heapql.work.Doubt> doubts) {
    return doubts.stream()
        .map(doubt -> new Doubt(doubt.code(), doubt.cause(), doubt.remedy()))
        .toList();
  }

  @Override
  public Iterator<Row> iterator() {
    Lazy<Iterator<Object[]>> rows = new Lazy<>(Batch.rowsOf(outcome.batches())::iterator);
    Supplier<Object @Nullable []> step =
        () -> {
          Job.checkpoint();
          return rows.get().hasNext() ? rows.get().next() : null;
        };
    return new Cursor<>() {
      private boolean first = true;

      @Override
      protected boolean advance() {
        Object[] values = session.heap.run(job, step);
        // The first row may sum up the whole dump, and a reader may stop there.
        if (values == null || first) {
          session.heap.requireUnchanged();
        }
        first = false;
        return values != null && emit(new ResultRow(columns, values, session, job));
      }
    };
  }

  private static Column.Type typeOf(Type type) {
    return switch (type.kind()) {
      case CLASS -> Column.Type.TEXT;
      case ROW -> Column.Type.ANY;
      default -> Column.Type.valueOf(type.kind().name());
    };
  }
}
