package dev.heapql.spark;

import static java.util.Objects.requireNonNull;

import dev.heapql.ErrorCode;
import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.HeapQlException;
import dev.heapql.Query;
import dev.heapql.Result;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The query on one dump, within the current task. Closing it leaves nothing on the executor. */
final class TaskQuery implements AutoCloseable {
  private final TaskContext task = TaskContext.get();
  private final TaskSettings settings;
  private final DumpPartition dump;
  private final TaskWatchdog watchdog;
  private @Nullable TaskFolder folder;
  private @Nullable Heap heap;

  /** An {@code assert} before the query does not hold on this dump. */
  private static final class FailedAssertion extends RuntimeException {
    private static final long serialVersionUID = 1;

    FailedAssertion(String message) {
      super(message);
    }
  }

  TaskQuery(TaskSettings settings, DumpPartition dump) {
    this.settings = settings;
    this.dump = dump;
    this.watchdog = new TaskWatchdog(task, settings.query().timeout());
  }

  void open() throws IOException {
    folder = new TaskFolder();
    TaskShare share = TaskShare.of(task);
    HeapOptions options =
        settings
            .query()
            .heapOptions(folder)
            .withThreads(share.threads())
            .withQueryMemory(share.queryMemory());
    if (dump.mapping() != null) {
      options = options.withMapping(fetch(dump.mapping()));
    }
    heap = Heap.open(fetch(dump.file()), options);
  }

  /** When the dump was taken, if it says. */
  @Nullable Instant taken() {
    try {
      return (Instant) prepare("select now()").run().toList().get(0).get(0);
    } catch (HeapQlException e) {
      if (e.code() == ErrorCode.UNSUPPORTED_DUMP) {
        return null;
      }
      throw e;
    }
  }

  /** Binds the query. Its rows are computed as they are read. */
  Result run() {
    Result result = prepare(settings.query().text()).with(settings.query().parameters()).run();
    if (result.kind() == Result.Kind.ASSERTION_FAILED) {
      throw new FailedAssertion("assertion failed: " + result.message());
    }
    return result;
  }

  List<TaskDoubt> doubtsOf(Result result) {
    return result.doubts().stream()
        .map(each -> doubt(each.code().name(), each.toString()))
        .toList();
  }

  /**
   * The doubt that a failure of this query stands for.
   *
   * @throws TaskKilledException if the dump is not at fault, as Spark has stopped the task
   */
  TaskDoubt explain(Exception failure) {
    if (task.isInterrupted() || Thread.currentThread().isInterrupted()) {
      throw new TaskKilledException("the query on " + dump.name() + " was cancelled");
    }
    if (watchdog.timedOut()) {
      return doubt(TaskDoubt.TIMEOUT, "the query was stopped, as it ran past the timeout");
    }
    if (failure instanceof HeapQlException known) {
      return doubt(known.code().name(), known.render());
    }
    if (failure instanceof FailedAssertion) {
      return doubt(TaskDoubt.ASSERTION_FAILED, String.valueOf(failure.getMessage()));
    }
    if (failure instanceof IOException) {
      return doubt(ErrorCode.CANNOT_READ.name(), String.valueOf(failure.getMessage()));
    }
    LoggerFactory.getLogger(TaskQuery.class).error("HeapQL failed on {}", dump.name(), failure);
    return doubt(TaskDoubt.INTERNAL_ERROR, failure.toString());
  }

  @Override
  public void close() {
    watchdog.close();
    try {
      if (heap != null) {
        heap.close();
      }
    } finally {
      if (folder != null) {
        folder.close();
      }
    }
  }

  private Path fetch(URI file) throws IOException {
    return requireNonNull(folder)
        .fetch(file, settings.hadoop().value().value(), watchdog.cancellation());
  }

  private Query prepare(String text) {
    return requireNonNull(heap).prepare(text).with(watchdog.cancellation());
  }

  private TaskDoubt doubt(String code, String text) {
    return new TaskDoubt(code, folder == null ? text : folder.withOriginalNames(text));
  }
}
