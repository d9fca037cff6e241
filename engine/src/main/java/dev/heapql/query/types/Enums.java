package dev.heapql.query.types;

import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.query.context.Context;
import java.util.Collection;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The enums of a dump, and their constants. */
public final class Enums {
  private Enums() {}

  /** The names of all the constants of those classes that are enums, in order. */
  public static Set<String> constantsOf(Collection<HeapClass> classes, Context context) {
    Set<HeapClass> enums =
        classes.stream().map(Enums::enumOf).filter(Objects::nonNull).collect(Collectors.toSet());
    Set<String> names = new TreeSet<>();
    if (!enums.isEmpty()) {
      Snapshot snapshot = context.snapshot();
      for (int constant :
          snapshot
              .objects()
              .instancesOf(snapshot.classes().where(type -> enums.contains(enumOf(type))))) {
        if (snapshot.texts().value(constant) instanceof String name) {
          names.add(name);
        }
      }
    }
    return names;
  }

  /** A constant with a body has a class of its own, below the enum's. */
  public static @Nullable HeapClass enumOf(HeapClass type) {
    for (HeapClass below = type; below != null; below = below.superclass()) {
      HeapClass parent = below.superclass();
      if (parent != null && parent.name().equals("java.lang.Enum")) {
        return below;
      }
    }
    return null;
  }
}
