package dev.heapql.model.trace;

import dev.heapql.graph.Bits;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;

/**
 * Tells whether an object is a class, for a walk that asks at every hop. It spares the cache miss
 * in the index for all but the neighbours of classes.
 */
final class ClassObjects {
  private final HeapObjects objects;

  /** By word of 64 objects: whether one is a class. This is small enough to stay in the cache. */
  private final Bits words;

  private ClassObjects(Snapshot snapshot) {
    this.objects = snapshot.objects();
    this.words = new Bits(snapshot.objects().count() / Long.SIZE + 1);
    for (HeapClass type : snapshot.classes().recorded()) {
      if (type.objectId() != HeapObjects.NONE) {

        words.set(type.objectId() / Long.SIZE);
      }
    }
  }

  static ClassObjects of(Snapshot snapshot) {
    return snapshot.part(ClassObjects.class, ClassObjects::new);
  }

  boolean contains(int id) {
    return words.get(id / Long.SIZE) && objects.asClass(id) != null;
  }
}
