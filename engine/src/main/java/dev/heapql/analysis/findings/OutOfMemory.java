package dev.heapql.analysis.findings;

import static dev.heapql.model.objects.HeapObjects.NONE;
import static java.util.Objects.requireNonNullElse;

import dev.heapql.analysis.blame.ThreadUse;
import dev.heapql.analysis.findings.OutOfMemoryTraces.Thrown;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.dominators.Dominators;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.threads.Threads;
import dev.heapql.model.trace.Holder;
import dev.heapql.model.trace.Holders;
import dev.heapql.work.Amounts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Explains an OutOfMemoryError by the other findings. The thread that throws is only the one that
 * asked last, unless the heap had room and it asked for too much at once.
 */
public final class OutOfMemory {
  /** A collector gives up with its old generation full, which is about two thirds of the heap. */
  private static final double FULL = 0.6;

  private static final int MOST_USERS_NAMED = 3;

  private final Snapshot snapshot;
  private final Threads threads;
  private final HeapUsage usage;
  private final Thrown thrown;
  private final ThreadWork work;

  private OutOfMemory(Snapshot snapshot, Thrown thrown, ThreadWork work) {
    this.snapshot = snapshot;
    this.threads = Threads.of(snapshot);
    this.usage = HeapUsage.of(snapshot);
    this.thrown = thrown;
    this.work = work;
  }

  /** Puts the error, if the dump has one, before the ranked findings. */
  public static List<Finding> explain(Snapshot snapshot, List<Finding> ranked, ThreadWork work) {
    return new OutOfMemoryTraces(snapshot)
        .find()
        .map(thrown -> new OutOfMemory(snapshot, thrown, work).before(ranked))
        .orElse(ranked);
  }

  private List<Finding> before(List<Finding> ranked) {
    Shortage shortage = shortage(ranked);
    Finding cause = causeOf(shortage, ranked).orElse(null);

    List<Finding> all = new ArrayList<>();
    if (cause == null) {
      all.add(withoutCause(shortage));
    } else {
      all.add(causedBy(cause, shortage));
      all.add(cause.withSeverity(Severity.PROBLEM));
    }
    ranked.stream()
        .filter(finding -> !finding.equals(cause))
        .map(
            finding -> isCleared(finding, shortage) ? finding.withSeverity(Severity.NOTE) : finding)
        .sorted(Comparator.comparing(Finding::severity))
        .forEach(all::add);
    return all;
  }

  /** What is merely large is not to blame for a shortage of something else. */
  private static boolean isCleared(Finding finding, Shortage shortage) {
    return shortage != Shortage.HEAP && finding.is(FindingKind.SUSPECT);
  }

  private Shortage shortage(List<Finding> ranked) {
    if (thrown.thread() == NONE) {
      return thrown.shortage();
    }
    if (usage.isFilledTo(FULL)) {
      return Shortage.HEAP;
    }
    Optional<Finding> largest = largestOnHeap(ranked);
    if (thrown.shortage() == Shortage.METASPACE
        || largest.filter(each -> each.is(FindingKind.CLASS_LOADER)).isPresent()) {
      return Shortage.METASPACE;
    }
    boolean mayHaveFilledIt =
        usage.limit().isEmpty() && largest.filter(Finding::isProblem).isPresent();
    return mayHaveFilledIt || largest.filter(this::isBeingEnlarged).isPresent()
        ? Shortage.HEAP
        : Shortage.ONE_ALLOCATION;
  }

  private Optional<Finding> causeOf(Shortage shortage, List<Finding> ranked) {
    return switch (shortage) {
      // What filled the heap before the dump may be gone, and then nothing large is to blame.
      case HEAP ->
          largestOnHeap(ranked).filter(each -> thrown.thread() != NONE || each.isProblem());
      case ONE_ALLOCATION -> Optional.empty();
      case METASPACE ->
          first(ranked, FindingKind.CLASS_LOADER).or(() -> LoaderFindings.commonest(snapshot));
      case DIRECT_MEMORY -> first(ranked, FindingKind.DIRECT_MEMORY);
      case THREADS -> first(ranked, FindingKind.THREAD_LEAK);
    };
  }

  private static Optional<Finding> first(List<Finding> ranked, FindingKind kind) {
    return ranked.stream().filter(finding -> finding.is(kind)).findFirst();
  }

  /** The first in rank of those that have at least half as much as any. */
  private static Optional<Finding> largestOnHeap(List<Finding> ranked) {
    List<Finding> onHeap =
        ranked.stream().filter(each -> each.bytes() > 0 && !each.isOffHeap()).toList();
    long most = onHeap.stream().mapToLong(Finding::bytes).max().orElse(0);
    return onHeap.stream().filter(each -> 2 * each.bytes() >= most).findFirst();
  }

  /** A list or a builder that doubles its array fails while the heap is half empty. */
  private boolean isBeingEnlarged(Finding finding) {
    if (finding.object() == NONE) {
      return false;
    }
    Dominators dominators = snapshot.dominators();
    Threads.Call call = threads.applicationCall(thrown.thread());
    IntPredicate isMostOfIt =
        local ->
            !Holders.of(snapshot).isBoundary(local)
                && (snapshot.dominatorTree().dominates(finding.object(), local)
                    || snapshot.dominatorTree().dominates(local, finding.object()))
                && 2 * dominators.retained(local) >= finding.bytes();
    return threads.frames(thrown.thread()).stream()
        .takeWhile(
            frame ->
                frame.className().startsWith("java.")
                    && (call == null || frame.depth() < call.depth()))
        .flatMap(frame -> frame.locals().stream())
        .mapToInt(Ref::id)
        .anyMatch(isMostOfIt);
  }

  private Finding causedBy(Finding cause, Shortage shortage) {
    String blame = shortage == Shortage.HEAP ? keeper(cause) + roles(cause) + otherwise() : "";
    return new Finding(
        Severity.PROBLEM,
        FindingKind.OUT_OF_MEMORY.name(),
        (opening(shortage) + blame + "The next finding says more."),
        holderOf(cause),
        cause.bytes(),
        cause.object(),
        cause.query());
  }

  private Finding withoutCause(Shortage shortage) {
    int object = thrown.thread() != NONE ? thrown.thread() : thrown.error();
    String literal = Finding.literal(snapshot.objects(), object);
    return new Finding(
        Severity.PROBLEM,
        FindingKind.OUT_OF_MEMORY.name(),
        opening(shortage) + advice(shortage),
        thrower(),
        snapshot.retained(object),
        object,
        thrown.thread() != NONE ? "frames(" + literal + ")" : "paths to " + literal);
  }

  private String opening(Shortage shortage) {
    String who =
        thrown.thread() != NONE
            ? "An OutOfMemoryError was thrown in " + atWork(thrown.thread())
            : "An OutOfMemoryError was thrown before this dump"
                + (thrown.place() == null ? "" : ", at " + thrown.place());
    return switch (shortage) {
      case HEAP, ONE_ALLOCATION -> who + ". " + heapUsed() + " ";
      case METASPACE -> who + ", for want of Metaspace. ";
      case DIRECT_MEMORY -> who + ", for want of direct memory. ";
      case THREADS -> who + ", as no further thread could be started. ";
    };
  }

  private String heapUsed() {
    OptionalLong limit = usage.limit();
    String live = "The heap holds " + Amounts.bytes(usage.live());
    return limit.isPresent()
        ? live + " of " + Amounts.bytes(limit.getAsLong()) + "."
        : live + ", and the dump does not tell its limit.";
  }

  private String advice(Shortage shortage) {
    return switch (shortage) {
      case HEAP ->
          thrown.thread() == NONE
              ? "What filled it may be gone: -XX:+HeapDumpOnOutOfMemoryError takes the dump in time."
              : "No one place has much of it, so it may just be too small.";
      case ONE_ALLOCATION ->
          (usage.limit().isPresent() ? "So" : "If that is much more,")
              + " one allocation was too large, and what the heap holds is not to blame: bound the size that this call asks for.";
      case METASPACE -> "See in loaders() and classes() what defines so many classes.";
      case DIRECT_MEMORY -> "See in buffers() what has it.";
      case THREADS -> "See in stacks() what they do, and check the limits of the process.";
    };
  }

  private String otherwise() {
    return usage.limit().isEmpty() && thrown.thread() != NONE
        ? "If the limit is much more than that, then one allocation in that thread was too large instead. "
        : "";
  }

  /** A thread that is the holder is named with its role. */
  private static String keeper(Finding cause) {
    String holder = requireNonNullElse(cause.holder(), "One group of objects");
    return "%s keeps %s of it. "
        .formatted(
            holder.contains("thread ") ? "One thread" : holder, Amounts.bytes(cause.bytes()));
  }

  /** Who is using the memory, and whether the thrower is among them. */
  private String roles(Finding cause) {
    if (thrown.thread() == NONE) {
      return "";
    }
    int[] users = usersOf(cause);
    List<Integer> others =
        Arrays.stream(users).filter(user -> user != thrown.thread()).boxed().toList();
    String named =
        others.stream()
            .limit(MOST_USERS_NAMED)
            .map(this::atWork)
            .collect(Collectors.joining(", and "));
    String more =
        others.size() > MOST_USERS_NAMED
            ? ", and " + (others.size() - MOST_USERS_NAMED) + " more"
            : "";
    if (others.size() < users.length) {
      return "The thread that threw is using it"
          + (others.isEmpty() ? "" : ", as is " + named + more)
          + ". ";
    }
    return others.isEmpty()
        ? "The thread that threw is not using it now: it may have been adding to it, or be a bystander. "
        : "The thread that threw is a bystander: the memory is in use by " + named + more + ". ";
  }

  private int[] usersOf(Finding cause) {
    if (cause.object() == NONE) {
      return new int[0];
    }
    NodeSet object = NodeSet.of(snapshot.objects().count(), cause.object());
    return ThreadUse.of(snapshot).usersOf(object);
  }

  /** A framework's thread is known by the application's method that it works for. */
  private @Nullable String holderOf(Finding cause) {
    Holder own = cause.object() == NONE ? null : Holders.of(snapshot).of(cause.object());
    if (own != null
        && own.thread() != NONE
        && !own.isApplication()
        && work.handlerOf(own.thread()) != null) {
      return place(own.thread());
    }
    return cause.holder() != null ? cause.holder() : thrower();
  }

  private @Nullable String thrower() {
    return thrown.thread() != NONE ? place(thrown.thread()) : thrown.place();
  }

  private String place(int thread) {
    String handler = threads.applicationCall(thread) == null ? work.handlerOf(thread) : null;
    return threads.describeAtWork(thread) + (handler == null ? "" : " for " + handler);
  }

  private String atWork(int thread) {
    String task = work.describe(thread);
    return place(thread) + (task.isEmpty() ? "" : " [" + task + "]");
  }
}
