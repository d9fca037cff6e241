package dev.heapql.model.collections;

/** Makes a layout for a class from its fields. */
interface LayoutFactory {
  CollectionLayout layOut(LayoutFields layoutFields);
}
