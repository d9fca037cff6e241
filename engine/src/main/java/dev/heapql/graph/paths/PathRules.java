package dev.heapql.graph.paths;

import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.NodeSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The constraints on a path.
 *
 * @param starts where it may begin. Among equally good paths, the earlier start wins
 * @param edges the edges that it may follow. Any threads may ask
 * @param avoided nodes that it may have only at its ends
 * @param via nodes and edges of which it must pass one, or null if there is no such rule
 */
public record PathRules(
    List<Start> starts, EdgeFilter edges, @Nullable NodeSet avoided, @Nullable Via via) {
  /** A node at which a path may begin. Beginning there may itself count as a low-priority hop. */
  public record Start(int node, boolean lowPriority) {
    /** A placeholder for a start that is not to be used, so that the others keep their indexes. */
    public static final Start NOWHERE = new Start(-1, false);
  }

  /** Nodes and edges. */
  public record Via(NodeSet nodes, NodeSet edges) {}
}
