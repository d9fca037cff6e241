package dev.heapql.android.leaks;

import static java.util.Objects.requireNonNull;

import dev.heapql.analysis.paths.FoundPath;
import dev.heapql.model.references.Root;
import dev.heapql.model.trace.Trace;
import dev.heapql.work.DeferredList;
import dev.heapql.work.Lazy;
import java.util.ArrayList;
import java.util.List;

/** An object that should have been collected, with its leak trace and its cause. */
public final class Leak implements FoundPath {
  private final FoundPath path;
  private final LeakExplainer.Diagnosis diagnosis;
  private final Lazy<LeakExplainer.Explanation> explanation;
  private final LeakExplainer explainer;
  private final boolean isRepresentative;
  private final SecondaryLeaks secondary;
  private final OtherHolders otherHolders;
  private final LeakGate gate;

  Leak(
      FoundPath path,
      LeakExplainer.Diagnosis diagnosis,
      boolean isRepresentative,
      LeakExplainer explainer,
      SecondaryLeaks secondary,
      OtherHolders otherHolders,
      LeakGate gate) {
    this.path = path;
    this.diagnosis = diagnosis;
    this.explanation = new Lazy<>(() -> explainer.explain(path));
    this.explainer = explainer;
    this.isRepresentative = isRepresentative;
    this.secondary = secondary;
    this.otherHolders = otherHolders;
    this.gate = gate;
  }

  public Cause cause() {
    return diagnosis.cause();
  }

  /** Its class and cause, as a text that is the same from one build to the next. */
  public String signature() {
    return gate.signatureOf(target()).toString();
  }

  /** Whether the file of accepted leaks has every cause of it. */
  public boolean isAccepted() {
    return gate.accepts(target());
  }

  /** How many more objects leak only through this one. */
  public int secondaryCount() {
    return secondary.countIn(target());
  }

  @Override
  public int target() {
    return path.target();
  }

  @Override
  public int start() {
    return path.start();
  }

  @Override
  public int beforeTarget(int hops) {
    return path.beforeTarget(hops);
  }

  @Override
  public Root root() {
    return requireNonNull(path.root());
  }

  @Override
  public int length() {
    return path.length();
  }

  @Override
  public String shape() {
    return path.shape();
  }

  /** A table shows few of the traces of many leaks, and each may be as long as there are leaks. */
  @Override
  public Trace trace() {
    return new Trace(
        explainer.originOf(root()), isRepresentative ? steps() : new DeferredList<>(this::steps));
  }

  private List<Trace.Step> steps() {
    List<Trace.Step> steps = new ArrayList<>(explanation.get().trace().steps());
    Trace.Step last = steps.remove(steps.size() - 1);
    List<String> labels = new ArrayList<>(last.labels());
    if (secondaryCount() > 0) {
      labels.add("Leaking only through this: " + secondary.describe(target()));
    }
    if (alsoHeld()) {
      labels.add("Something else holds it too: 'all paths to' this object shows each holder");
    }
    steps.add(last.judged(last.suspect(), labels));
    return steps;
  }

  /** Whether the object would still leak once the suspect is fixed. */
  @Override
  public boolean alsoHeld() {
    return otherHolders.exist(path, diagnosis.fixes());
  }
}
