package dev.heapql.graph.flow;

/** What the edges of a graph are to someone who wants an object gone. */
public interface EdgeRoles {
  /** What an edge is for. */
  enum Role {
    /** Code can clear it. */
    CLEARABLE,
    /** Code cannot clear it, though it is a reason for its target to live. */
    FIXED,
    /** It joins the insides of a collection. */
    STRUCTURE,
    /** It ties an object to its class, or a class to its superclass or its loader. */
    PLUMBING
  }

  Role roleOf(int source, int edge);

  /** Whether a node only implements a collection, as an entry or a table of entries does. */
  boolean isInternal(int node);

  /**
   * Whether the clearable edges of a node are all cleared by one act, as a key and its value are.
   */
  boolean isEntry(int node);
}
