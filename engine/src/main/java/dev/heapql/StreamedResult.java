package dev.heapql;

import dev.heapql.query.Outcome;
import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.rows.Cursor;
import dev.heapql.query.types.Type;
import dev.heapql.work.Doubt;
import dev.heapql.work.Job;
import dev.heapql.work.Lazy;
import dev.heapql.work.Note;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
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
    Iterator<RowBatch> batches = new BatchCursor();
    return new Cursor<>() {
      private @Nullable RowBatch batch;
      private int next;

      @Override
      protected boolean advance() {
        session.heap.throwIfStopped(job);
        if (batch == null || next == batch.size()) {
          batch = batches.hasNext() ? batches.next() : null;
          next = 0;
        }
        return batch != null && emit(batch.row(next++));
      }
    };
  }

  @Override
  public Iterable<RowBatch> batches() {
    return BatchCursor::new;
  }

  @Override
  public <T> Iterable<T> mapBatches(Function<RowBatch, T> function) {
    return () -> new MappedBatches<>(new BatchCursor(), function, session.heap, job);
  }

  private static Column.Type typeOf(Type type) {
    return switch (type.kind()) {
      case CLASS -> Column.Type.TEXT;
      case ROW -> Column.Type.ANY;
      default -> Column.Type.valueOf(type.kind().name());
    };
  }

  /** One reading of the result. */
  private final class BatchCursor extends Cursor<RowBatch> {
    private final Lazy<Iterator<Batch>> batches = new Lazy<>(outcome.batches()::iterator);
    private boolean first = true;

    @Override
    protected boolean advance() {
      Batch batch = session.heap.run(job, this::nextWithRows);
      // The first row may sum up the whole dump, and a reader may stop there.
      if (batch == null || first) {
        session.heap.requireUnchanged();
      }
      first = false;
      return batch != null && emit(new ResultBatch(columns, batch, session, job));
    }

    private @Nullable Batch nextWithRows() {
      Batch batch;
      do {
        Job.checkpoint();
        batch = batches.get().hasNext() ? batches.get().next() : null;
      } while (batch != null && batch.size() == 0);
      return batch;
    }
  }
}
