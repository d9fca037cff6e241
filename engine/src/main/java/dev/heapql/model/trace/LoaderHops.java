package dev.heapql.model.trace;

import dev.heapql.model.HeapClass;
import dev.heapql.model.HeapObjects;
import dev.heapql.model.Link;
import dev.heapql.model.PermanentLoaders;
import dev.heapql.model.References;
import java.util.ArrayList;
import java.util.List;

/** Finds the hops that only show that a class with a static field is loaded. */
final class LoaderHops {
  /** From a loader, through its list of classes and that list's array, with room to spare. */
  private static final int MOST_HOPS_FROM_LOADER = 5;

  private LoaderHops() {}

  /** The hops between two nodes of a path, of which the second is a class. */
  record Stretch(int from, int to, HeapClass loader, String reference) {}

  /** The stretches of a path, in order and without overlap. */
  static List<Stretch> in(HeapObjects objects, int[] nodes, Hop[] hops, boolean fromRoot) {
    List<Stretch> stretches = new ArrayList<>();
    int unfolded = 0;
    for (int at = 1; at < hops.length; at++) {
      int loaderAt = hops[at].role == Hop.Role.STATIC ? findLoader(nodes, hops, unfolded, at) : -1;
      if (loaderAt < 0) {
        continue;
      }
      HeapClass loader = objects.classOf(nodes[loaderAt]);
      boolean whole =
          fromRoot && stretches.isEmpty() && loaderAt > 0 && PermanentLoaders.include(loader);
      stretches.add(
          whole
              ? new Stretch(0, at, loader, "<class loader>")
              : new Stretch(loaderAt, at, loader, Link.labelOf(References.DEFINED_CLASS)));
      unfolded = at;
    }
    return stretches;
  }

  private static int findLoader(int[] nodes, Hop[] hops, int earliest, int classAt) {
    int loader = hops[classAt].source.loader();
    for (int at = classAt - 1; at >= Math.max(earliest, classAt - MOST_HOPS_FROM_LOADER); at--) {
      if (nodes[at] == loader) {
        return at;
      }
    }
    return -1;
  }
}
