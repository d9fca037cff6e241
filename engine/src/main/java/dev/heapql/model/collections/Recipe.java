package dev.heapql.model.collections;

/** Makes a layout for a class from its fields. */
interface Recipe {
  CollectionLayout layOut(LayoutFields members);
}
