package dev.heapql.model.collections;

/** How the instances of one class keep their content: themselves, or in another collection. */
interface Layout {
  /** The layout of a collection that keeps its own content. */
  interface Direct extends Layout {
    Content read(int id);
  }
}
