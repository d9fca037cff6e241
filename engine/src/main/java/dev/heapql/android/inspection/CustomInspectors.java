package dev.heapql.android.inspection;

import java.util.List;
import shark.ObjectInspector;

/** The embedding program's inspectors, wrapped so that code can pass them on without Shark. */
public record CustomInspectors(List<ObjectInspector> all) {
  public static final CustomInspectors NONE = new CustomInspectors(List.of());
}
