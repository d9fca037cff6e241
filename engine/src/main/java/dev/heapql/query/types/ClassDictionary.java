package dev.heapql.query.types;

import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.query.vector.CodedVector;
import dev.heapql.query.vector.Dictionary;
import dev.heapql.query.vector.Vector;
import java.util.List;

/** The classes of a snapshot, by their indexes. */
public final class ClassDictionary implements Dictionary {
  private final HeapObjects objects;
  private final List<HeapClass> classes;
  private final Dictionary names;

  private ClassDictionary(Snapshot snapshot) {
    this.objects = snapshot.objects();
    this.classes = snapshot.classes().all();
    this.names = code -> classes.get(code).name();
  }

  public static ClassDictionary of(Snapshot snapshot) {
    return snapshot.part(ClassDictionary.class, ClassDictionary::new);
  }

  /** The class of each object. */
  public Vector classesOf(int[] ids) {
    return new CodedVector(objects.classIndexes(ids), this);
  }

  @Override
  public Object valueOf(int code) {
    return classes.get(code);
  }

  @Override
  public Dictionary plain() {
    return names;
  }
}
