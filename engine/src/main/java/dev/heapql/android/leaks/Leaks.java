package dev.heapql.android.leaks;

import static java.util.Objects.requireNonNull;

import dev.heapql.analysis.paths.FoundPath;
import dev.heapql.android.inspection.CustomInspectors;
import dev.heapql.android.inspection.Inspectors;
import dev.heapql.android.inspection.KnownLeaks;
import dev.heapql.model.RequiredField;
import dev.heapql.model.Snapshot;
import dev.heapql.work.Amounts;
import dev.heapql.work.Doubt;
import dev.heapql.work.Job;
import dev.heapql.work.Lazy;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The leaks of a snapshot. Those with one cause are together. The cause that retains the most comes
 * first, and known and then accepted leaks come last.
 */
public final class Leaks extends AbstractList<Leak> implements RandomAccess {
  public static final List<RequiredField> REQUIRED =
      List.of(
          RequiredField.of("android.animation.ObjectAnimator", "mTarget"),
          RequiredField.of("android.animation.ObjectAnimator", "mRunning", "mStarted"));

  private final Snapshot snapshot;
  private final LeakPaths paths;
  private final LeakExplainer explainer;
  private final SecondaryLeaks secondary;
  private final OtherHolders otherHolders;
  private final LeakGate gate;

  private final Representatives representatives;

  /** By the index of a representative. */
  private final Map<Integer, LeakExplainer.Diagnosis> diagnoses = new HashMap<>();

  /** By the index of the path. */
  private final Group[] groups;

  /** The indexes of the paths, in the order of the rows. */
  private final int[] order;

  /** The leaks of one cause. */
  private static final class Group {
    static final Comparator<Group> MOST_URGENT_FIRST =
        Comparator.<Group, Boolean>comparing(group -> group.cause.isKnown())
            .thenComparingLong(group -> -group.retained)
            .thenComparingInt(group -> group.number);

    final Cause cause;
    final int number;
    long retained;

    Group(Cause cause, int number) {
      this.cause = cause;
      this.number = number;
    }
  }

  private Leaks(
      Snapshot snapshot,
      LeakRules rules,
      LeakPaths paths,
      LeakExplainer explainer,
      SecondaryLeaks secondary,
      LeakGate gate) {
    this.snapshot = snapshot;
    this.paths = paths;
    this.explainer = explainer;
    this.secondary = secondary;
    this.otherHolders = new OtherHolders(snapshot, rules);
    this.gate = gate;
    this.representatives = new Representatives(snapshot, paths);
    this.groups = groupByCause();
    this.order = sort();
  }

  /**
   * Finds and explains them.
   *
   * @param ownInspectors to run beside Shark's own
   * @param notes takes what the reader should know besides. It is called as traces are read, too
   */
  public static List<Leak> find(
      Snapshot snapshot,
      Lifecycle lifecycle,
      LeakRules rules,
      CustomInspectors ownInspectors,
      LeakGate gate,
      Consumer<String> notes,
      Consumer<Doubt> doubts) {
    ExpectedGarbage expected = new ExpectedGarbage(snapshot, lifecycle);
    if (expected.candidates().isEmpty()) {
      return List.of();
    }
    Lazy<LeakPaths> paths = new Lazy<>(() -> new LeakPaths(snapshot, expected));
    Function<Supplier<List<FoundPath>>, Inspectors> inspectorsOf =
        some ->
            new Inspectors(
                snapshot,
                ownInspectors.all(),
                () -> new Representatives(snapshot, some.get()).steps(),
                notes);
    Lazy<KnownLeaks> knownLeaks = new Lazy<>(() -> new KnownLeaks(snapshot.withSecrets(), doubts));
    // None of these keeps all cores busy on its own.
    Parallel.all(
        snapshot::dominators,
        inspectorsOf.apply(paths::get)::prepare,
        () -> paths.get().avoid(knownLeaks.get()));
    SecondaryLeaks secondary = new SecondaryLeaks(snapshot, expected, paths.get());
    long reachable =
        expected.candidates().stream().filter(snapshot.reachability()::isReachable).count();
    noteHarmless(reachable - paths.get().size() - secondary.total(), notes);
    LeakExplainer explainer =
        gate.review(
            paths.get(),
            new CauseSearch(snapshot, paths.get().search(), knownLeaks.get(), lifecycle::hostOf),
            some ->
                new LeakExplainer(
                    snapshot,
                    rules,
                    new Verdicts(snapshot, lifecycle, rules, inspectorsOf.apply(() -> some)),
                    knownLeaks.get()));
    return new Leaks(snapshot, rules, paths.get(), explainer, secondary, gate);
  }

  @Override
  public Leak get(int row) {
    int index = order[row];
    LeakExplainer.Diagnosis diagnosis = requireNonNull(diagnoses.get(representatives.of(index)));
    return new Leak(
        paths.get(index),
        diagnosis,
        representatives.of(index) == index,
        explainer,
        secondary,
        otherHolders,
        gate);
  }

  @Override
  public int size() {
    return order.length;
  }

  private static void noteHarmless(long count, Consumer<String> notes) {
    if (count > 0) {
      String objects =
          Amounts.count(
              count,
              "destroyed or watched object that is",
              "destroyed or watched objects that are");
      notes.accept(
          "left out: " + objects + " only softly or weakly held, or waiting for a finalizer");
    }
  }

  private Group[] groupByCause() {
    Map<Cause, Group> byCause = new HashMap<>();
    Group[] ofPaths = new Group[paths.size()];
    for (int index = 0; index < ofPaths.length; index++) {
      Job.checkpoint();
      Cause cause =
          diagnoses
              .computeIfAbsent(
                  representatives.of(index), one -> explainer.explain(paths.get(one)).diagnosis())
              .cause();
      ofPaths[index] = byCause.computeIfAbsent(cause, absent -> new Group(cause, byCause.size()));
      ofPaths[index].retained += snapshot.retained(paths.get(index).target());
    }
    return ofPaths;
  }

  private int[] sort() {
    long[] retained = paths.stream().mapToLong(path -> snapshot.retained(path.target())).toArray();
    int[] indexes = IntStream.range(0, retained.length).toArray();
    BitSet accepted = new BitSet();
    Arrays.stream(indexes)
        .filter(index -> gate.accepts(paths.get(index).target()))
        .forEach(accepted::set);
    IntArrays.mergeSort(
        indexes,
        (one, other) -> {
          Job.checkpoint(one);
          if (accepted.get(one) != accepted.get(other)) {
            return accepted.get(one) ? 1 : -1;
          }
          return groups[one] == groups[other]
              ? Long.compare(retained[other], retained[one])
              : Group.MOST_URGENT_FIRST.compare(groups[one], groups[other]);
        });
    return indexes;
  }
}
