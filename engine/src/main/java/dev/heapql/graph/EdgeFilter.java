package dev.heapql.graph;

/** Chooses the edges that a search may follow. */
public interface EdgeFilter {
  boolean allows(int source, int edge);
}
