package dev.heapql.model.collections;

/** How the instances of one class keep their content: themselves, or in another collection. */
interface CollectionLayout {
  /** The layout of a collection that keeps its own content. */
  interface Direct extends CollectionLayout {
    Content read(int id);
  }
}
