package dev.heapql.graph.flow;

/** Classifies edges by whether code could clear them to free an object. */
public interface EdgeRoles {
  /** What an edge is for. */
  enum Role {
    /** Code can clear it. */
    CLEARABLE,
    /** Code cannot clear it, though it is a reason for its target to live. */
    FIXED,
    /** It links the internal nodes of a collection. */
    STRUCTURE,
    /** It ties an object to its class, or a class to its superclass or its loader. */
    CLASS_METADATA
  }

  Role roleOf(int source, int edge);

  /** Whether a node only implements a collection, as an entry or a table of entries does. */
  boolean isInternal(int node);

  /**
   * Whether the clearable edges of a node are all cleared by one act, as a key and its value are.
   */
  boolean isEntry(int node);
}
