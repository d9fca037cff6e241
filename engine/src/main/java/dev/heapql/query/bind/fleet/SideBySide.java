package dev.heapql.query.bind.fleet;

import dev.heapql.ErrorCode;
import dev.heapql.query.rows.ClosableCursor;
import dev.heapql.work.Cancelled;
import dev.heapql.work.InputError;
import dev.heapql.work.Job;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Visits dumps on threads of its own, a few at a time, and gives what the visits emit in the order
 * of the dumps. A visit that is far ahead of the reader waits, so memory does not grow with the
 * rows.
 */
final class SideBySide<T> extends ClosableCursor<T> {
  private static final String STAGE = "dumps";
  private static final int ITEMS_AHEAD = 4;

  /** So that one slow dump leaves no thread idle, each may finish so many that follow it. */
  private static final int DUMPS_AHEAD = 8;

  /** How long a wait goes on before it looks whether the query has been stopped. */
  private static final long PATIENCE_MILLIS = 50;

  private final List<DumpSet.Member> members;
  private final Visitor<T> visitor;
  private final Job query = Job.current();
  private final int atOnce;
  private final long memoryOfEach;
  private final ExecutorService threads;
  private final Deque<Visit> started = new ArrayDeque<>();
  private int ended;
  private volatile boolean closed;

  /** Its methods are called from several threads at once. */
  interface Visitor<T> {
    void visit(DumpSet.Opened dump, Consumer<T> emit);

    /** What stands for the rest of a dump that cannot be read. */
    T unreadable(DumpSet.Member dump, String cause);
  }

  /** The dumps that are open share the current job's threads, and so many bytes. */
  SideBySide(List<DumpSet.Member> members, int mostAtOnce, long memory, Visitor<T> visitor) {
    this.members = members;
    this.visitor = visitor;
    this.atOnce = Math.max(1, Math.min(members.size(), Math.min(mostAtOnce, query.threads())));
    this.memoryOfEach = memory / atOnce;
    this.threads = Executors.newFixedThreadPool(atOnce, SideBySide::daemon);
  }

  /** Works on one dump, on this thread, as part of the current job. */
  static <R> R within(DumpSet.Member member, long memory, Function<DumpSet.Opened, R> work) {
    try (DumpSet.Opened dump = member.open(memory)) {
      return Job.current()
          .child(Job.current().threads(), dump.lifetime(), () -> false)
          .call(() -> work.apply(dump));
    }
  }

  @Override
  protected boolean advance() {
    try {
      while (ended < members.size()) {
        startVisits();
        Optional<T> item = started.element().take();
        if (item.isPresent()) {
          return emit(item.get());
        }
        started.remove();
        query.report(STAGE, (double) ++ended / members.size());
      }
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
    close();
    return false;
  }

  @Override
  public void close() {
    if (!closed && ended < members.size()) {
      query.report(STAGE, 1);
    }
    closed = true;
    threads.shutdown();
  }

  /** The pool starts them in order, so the one that is being read never waits for a thread. */
  private void startVisits() {
    while (started.size() < atOnce * DUMPS_AHEAD && ended + started.size() < members.size()) {
      Visit visit = new Visit(members.get(ended + started.size()));
      started.add(visit);
      threads.execute(visit);
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "heapql-fleet");
    thread.setDaemon(true);
    return thread;
  }

  /** What a visit has emitted, or null at its end. */
  private record Piece<T>(@Nullable T item) {}

  private final class Visit implements Runnable {
    private final DumpSet.Member member;

    private final BlockingQueue<Piece<T>> items = new ArrayBlockingQueue<>(ITEMS_AHEAD);

    private volatile @Nullable Throwable failure;

    Visit(DumpSet.Member member) {
      this.member = member;
    }

    @Override
    public void run() {
      try {
        if (!closed) {
          visitOrExplain();
          put(new Piece<>(null));
        }
      } catch (RuntimeException | Error e) {
        failure = e;
      }
    }

    private void visitOrExplain() {
      try (DumpSet.Opened dump = member.open(memoryOfEach)) {
        query
            .child(Math.max(1, query.threads() / atOnce), dump.lifetime(), () -> closed)
            .call(() -> visit(dump));
      } catch (InputError e) {
        // A full disk is not this dump's fault, and would leave out all that follow.
        if (e.code() == ErrorCode.CANNOT_WRITE) {
          throw e;
        }
        put(new Piece<>(visitor.unreadable(member, String.valueOf(e.getMessage()))));
      }
    }

    private DumpSet.Opened visit(DumpSet.Opened dump) {
      try {
        visitor.visit(dump, item -> put(new Piece<>(item)));
      } finally {
        // Bytes that change under a reader can cause any failure at all. This one names the cause.
        dump.requireUnchanged().run();
      }
      return dump;
    }

    private void put(Piece<T> item) {
      try {
        while (!items.offer(item, PATIENCE_MILLIS, TimeUnit.MILLISECONDS)) {
          if (closed || query.isStopped()) {
            throw new Cancelled();
          }
        }
      } catch (InterruptedException e) {
        throw new Cancelled();
      }
    }

    /** The next item, or nothing at the end. */
    Optional<T> take() {
      try {
        while (true) {
          Job.checkpoint();
          Piece<T> piece = items.poll(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
          if (piece != null) {
            return Optional.ofNullable(piece.item());
          }
          throwIfFailed();
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new Cancelled();
      }
    }

    private void throwIfFailed() {
      if (failure instanceof Error error) {
        throw error;
      } else if (failure instanceof RuntimeException exception) {
        throw exception;
      }
    }
  }
}
