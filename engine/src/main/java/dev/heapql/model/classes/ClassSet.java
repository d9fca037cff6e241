package dev.heapql.model.classes;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/** Some of a snapshot's classes. */
public final class ClassSet {
  private final boolean[] members;
  private final List<HeapClass> list = new ArrayList<>();

  ClassSet(Classes classes, Predicate<HeapClass> test) {
    this.members = new boolean[classes.count()];
    for (HeapClass type : classes.all()) {
      if (test.test(type)) {
        members[type.index()] = true;
        list.add(type);
      }
    }
  }

  public boolean contains(HeapClass type) {
    return members[type.index()];
  }

  public boolean contains(int classIndex) {
    return members[classIndex];
  }

  public List<HeapClass> list() {
    return Collections.unmodifiableList(list);
  }

  public boolean isEmpty() {
    return list.isEmpty();
  }
}
