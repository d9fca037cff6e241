package dev.heapql.analysis.paths;

import dev.heapql.graph.NodeSet;
import dev.heapql.graph.Strength;
import dev.heapql.model.Root;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What paths are wanted.
 *
 * @param from where they start; null for all roots
 * @param via what they must pass, if anything
 * @param avoiding what they must not, if anything
 * @param through the weakest references that they may follow
 */
public record PathQuery(
    @Nullable Origin from,
    NodeSet targets,
    @Nullable Marks via,
    @Nullable Marks avoiding,
    Strength through) {
  /** Some root records, and some objects. */
  public record Origin(Set<Root> roots, NodeSet objects) {}

  /** Some objects, and some edges. */
  public record Marks(NodeSet objects, NodeSet edges) {}

  PathQuery withTargets(NodeSet others) {
    return new PathQuery(from, others, via, avoiding, through);
  }

  boolean isPlain() {
    return from == null && via == null && avoiding == null && through == Strength.STRONG;
  }
}
