package dev.heapql.analysis.retention;

import dev.heapql.graph.EdgeFilter;
import dev.heapql.model.references.Root;

/** An object is held along a path on which code can clear no reference. */
public final class NoCut extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Root root;
  private final int[] nodes;
  private final transient EdgeFilter edges;

  NoCut(String target, Root root, int[] nodes, EdgeFilter edges) {
    super(target + " is held along a path on which code can clear no reference");
    this.root = root;
    this.nodes = nodes;
    this.edges = edges;
  }

  public Root root() {
    return root;
  }

  /** The path, from the root's object to the target. */
  public int[] nodes() {
    return nodes.clone();
  }

  /** Tells the path's references from clearable ones that run beside them. */
  public EdgeFilter edges() {
    return edges;
  }
}
