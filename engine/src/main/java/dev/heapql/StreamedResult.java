package dev.heapql;

import dev.heapql.query.Outcome;
import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.rows.ClosableCursor;
import dev.heapql.query.rows.Cursor;
import dev.heapql.query.types.Type;
import dev.heapql.work.Doubt;
import dev.heapql.work.Job;
import dev.heapql.work.Note;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterators;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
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
    return rowsOf(new BatchCursor());
  }

  @Override
  public Stream<Row> stream() {
    BatchCursor batches = new BatchCursor();
    return StreamSupport.stream(Spliterators.spliteratorUnknownSize(rowsOf(batches), 0), false)
        .onClose(batches::close);
  }

  private static Iterator<Row> rowsOf(BatchCursor batches) {
    return new Cursor<>() {
      private @Nullable RowBatch batch;
      private int next;

      @Override
      protected boolean advance() {
        batches.throwIfStopped();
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
    return () -> {
      BatchCursor batches = new BatchCursor();
      return new MappedBatches<>(batches, batches::throwIfStopped, function, session.heap, job);
    };
  }

  private static Column.Type typeOf(Type type) {
    return switch (type.kind()) {
      case CLASS -> Column.Type.TEXT;
      case ROW, TIME -> Column.Type.ANY;
      default -> Column.Type.valueOf(type.kind().name());
    };
  }

  /** One reading of the result. */
  private final class BatchCursor extends ClosableCursor<RowBatch> {
    private @Nullable Iterator<Batch> batches;
    private boolean first = true;

    @Override
    protected boolean advance() {
      try {
        Batch batch = session.heap.run(job, this::nextWithRows);
        // The first row may sum up the whole dump, and a reader may stop there.
        if (batch == null || first) {
          session.heap.requireUnchanged();
        }
        first = false;
        return batch != null && emit(new ResultBatch(columns, batch, session, job));
      } catch (HeapQlException e) {
        close();
        throw e;
      }
    }

    /** A query that is cancelled between batches must release its resources too. */
    void throwIfStopped() {
      try {
        session.heap.throwIfStopped(job);
      } catch (HeapQlException e) {
        close();
        throw e;
      }
    }

    @Override
    public void close() {
      if (batches instanceof ClosableCursor<Batch> reading) {
        session.heap.releaseIfOpen(reading::close);
      }
    }

    private @Nullable Batch nextWithRows() {
      Batch batch;
      do {
        Job.checkpoint();
        if (batches == null) {
          batches = outcome.batches().iterator();
        }
        batch = batches.hasNext() ? batches.next() : null;
      } while (batch != null && batch.size() == 0);
      return batch;
    }
  }
}
