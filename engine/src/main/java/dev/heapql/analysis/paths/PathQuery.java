package dev.heapql.analysis.paths;

import dev.heapql.graph.NodeSet;
import dev.heapql.graph.Strength;
import dev.heapql.model.references.Root;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What paths are wanted.
 *
 * @param from where they start; null for all roots
 * @param via what they must pass, if anything
 * @param avoiding what they must not, if anything
 * @param through the weakest references that they may follow
 * @param blaming whether a path counts only if its start, or its {@code via}, is to blame for the
 *     target. {@link Barriers} says what such a path may not pass
 */
public record PathQuery(
    @Nullable Origin from,
    NodeSet targets,
    @Nullable Marks via,
    @Nullable Marks avoiding,
    Strength through,
    boolean blaming) {
  /** Some root records, or else some objects. */
  public record Origin(Set<Root> roots, NodeSet objects) {}

  /** Some objects, and some edges. */
  public record Marks(NodeSet objects, NodeSet edges) {}

  /** A query in which every path counts, whatever it passes. */
  public PathQuery(
      @Nullable Origin from,
      NodeSet targets,
      @Nullable Marks via,
      @Nullable Marks avoiding,
      Strength through) {
    this(from, targets, via, avoiding, through, false);
  }

  PathQuery withTargets(NodeSet others) {
    return new PathQuery(from, others, via, avoiding, through, blaming);
  }

  PathQuery withoutBlaming() {
    return new PathQuery(from, targets, via, avoiding, through);
  }

  boolean isPlain() {
    return from == null && via == null && avoiding == null && through == Strength.STRONG;
  }

  boolean startsAtRoots() {
    return from == null || from.objects().isEmpty();
  }

  boolean hasBarriers() {
    return blaming && (from != null || via != null);
  }

  boolean blamesRoots() {
    return blaming && from != null && startsAtRoots();
  }
}
