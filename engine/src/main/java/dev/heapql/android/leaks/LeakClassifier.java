package dev.heapql.android.leaks;

import dev.heapql.hprof.RootKind;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.Link;
import dev.heapql.model.references.Root;
import dev.heapql.model.trace.Trace;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognises the pattern of a leak in the part of its trace that is under suspicion. */
final class LeakClassifier {
  private static final Pattern RX_OBSERVER =
      Pattern.compile("(io\\.reactivex|rx)\\..*(Observer|Subscriber|Disposable|Subscription).*");
  private static final Pattern LISTENER_NAME =
      Pattern.compile(
          "listener|observer|callback|subscriber|receiver|watcher", Pattern.CASE_INSENSITIVE);
  private static final Set<String> THREAD_LOCAL_FIELDS =
      Set.of("threadLocals", "inheritableThreadLocals", "localValues", "inheritableValues");
  private static final List<String> TASKS =
      List.of(
          "java.util.concurrent.FutureTask",
          "java.util.concurrent.ForkJoinTask",
          "java.util.concurrent.Executors$RunnableAdapter",
          "java.util.TimerTask",
          "android.os.AsyncTask");

  private final HeapObjects objects;
  private final Root root;
  private final List<Trace.Step> steps;
  private final boolean rootIsSuspect;
  private final int first;
  private final int last;

  /** A pattern, and the first step whose reference it blames. */
  record Match(LeakPattern pattern, int firstSuspect) {}

  /**
   * The suspects are the references between two steps. If no step is known not to leak, {@code
   * lastNotLeaking} is -1.
   */
  LeakClassifier(
      HeapObjects objects,
      Root root,
      List<Trace.Step> steps,
      int lastNotLeaking,
      int firstLeaking) {
    this.objects = objects;
    this.root = root;
    this.steps = steps;
    this.rootIsSuspect = lastNotLeaking < 0;
    this.first = Math.max(1, lastNotLeaking + 1);
    this.last = firstLeaking;
  }

  /**
   * Mechanisms nest, as when RxJava posts a message. The one nearest to the leaked object is the
   * one that its owner used. Names, which only hint, come after mechanisms.
   */
  Match match() {
    return nearestMechanism()
        .or(() -> listener(step -> step.reference().endsWith("]")))
        .or(this::heldByRoot)
        .or(() -> listener(step -> true))
        .orElseGet(() -> new Match(byKindOfField(), first));
  }

  private Optional<Match> nearestMechanism() {
    for (int at = last; at >= first; at--) {
      LeakPattern pattern =
          mechanism(objects.classOf(steps.get(at - 1).object()), fieldOf(steps.get(at)));
      if (pattern != null) {
        return Optional.of(new Match(pattern, at));
      }
    }
    return Optional.empty();
  }

  private static @Nullable LeakPattern mechanism(HeapClass holder, String field) {
    if (holder.isA("android.os.Message")) {
      return LeakPattern.HANDLER_MESSAGE;
    }
    if (holder.isA("android.animation.Animator")) {
      return LeakPattern.OBJECT_ANIMATOR;
    }
    if (holder.lineage().stream().anyMatch(type -> RX_OBSERVER.matcher(type.name()).matches())) {
      return LeakPattern.RXJAVA_SUBSCRIPTION;
    }
    if (holder.isA("java.lang.Thread") && THREAD_LOCAL_FIELDS.contains(field)) {
      return LeakPattern.THREAD_LOCAL;
    }
    boolean queued =
        holder.isA("java.util.concurrent.ThreadPoolExecutor") && field.equals("workQueue");
    return queued || TASKS.stream().anyMatch(holder::isA) ? LeakPattern.EXECUTOR_TASK : null;
  }

  private Optional<Match> heldByRoot() {
    if (rootIsSuspect && root.kind() == RootKind.JNI_GLOBAL) {
      boolean binder = objects.classOf(root.object()).isA("android.os.Binder");
      return Optional.of(
          new Match(binder ? LeakPattern.BINDER_STUB : LeakPattern.JNI_GLOBAL, first));
    }
    boolean thread = root.kind() == RootKind.THREAD_OBJECT || root.kind().isLocal();
    return rootIsSuspect && thread
        ? Optional.of(new Match(LeakPattern.RUNNING_THREAD, first))
        : Optional.empty();
  }

  private Optional<Match> listener(Predicate<Trace.Step> eligible) {
    for (int at = first; at <= last; at++) {
      Trace.Step step = steps.get(at);
      String names = fieldOf(step) + " " + ownName(objects.classOf(step.object()));
      if (eligible.test(step) && LISTENER_NAME.matcher(names).find()) {
        return Optional.of(new Match(LeakPattern.LISTENER, at));
      }
    }
    return Optional.empty();
  }

  private LeakPattern byKindOfField() {
    List<Field> fields =
        steps.subList(first, last + 1).stream()
            .map(Trace.Step::link)
            .filter(Objects::nonNull)
            .map(Link::field)
            .filter(Objects::nonNull)
            .toList();
    if (fields.stream().anyMatch(field -> !field.capture().isEmpty())) {
      return LeakPattern.INNER_CLASS;
    }
    return fields.stream().anyMatch(Field::isStatic) ? LeakPattern.STATIC_FIELD : LeakPattern.FIELD;
  }

  /** Without the outer classes, whose names say nothing of what a nested one is. */
  private static String ownName(HeapClass type) {
    return type.simpleName().substring(type.simpleName().lastIndexOf('$') + 1);
  }

  private static String fieldOf(Trace.Step step) {
    Link link = step.link();
    return link == null ? "" : link.label();
  }
}
