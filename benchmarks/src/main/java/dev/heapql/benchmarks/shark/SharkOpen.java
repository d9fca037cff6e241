package dev.heapql.benchmarks.shark;

import java.io.File;
import java.io.IOException;
import shark.CloseableHeapGraph;
import shark.HprofHeapGraph;
import shark.HprofIndex;

/** Only opens a dump. The time of this whole process is S, the unit of every target. */
public final class SharkOpen {
  private SharkOpen() {}

  /** Takes the dump. */
  public static void main(String[] arguments) throws IOException {
    try (CloseableHeapGraph graph = open(new File(arguments[0]))) {
      System.out.println(graph.getObjectCount() + " objects");
    }
  }

  public static CloseableHeapGraph open(File dump) {
    return HprofHeapGraph.Companion.openHeapGraph(
        dump, null, HprofIndex.Companion.defaultIndexedGcRootTags());
  }
}
