package dev.heapql.benchmarks.shark;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import shark.CloseableHeapGraph;
import shark.HeapAnalysis;
import shark.HeapAnalysisFailure;
import shark.HeapAnalyzer;
import shark.HeapGraph;
import shark.HeapObject.HeapClass;
import shark.HeapObject.HeapInstance;
import shark.LeakingObjectFinder;
import shark.MetadataExtractor;
import shark.ObjectInspector;
import shark.OnAnalysisProgressListener;
import shark.ReferenceMatcher;

/** One setting of Shark's analyzer. */
record SharkAnalysis(
    List<ReferenceMatcher> matchers, List<ObjectInspector> inspectors, boolean retainedSizes) {

  /** Prints the leak traces of the instances of a class that pass a filter. */
  void print(File dump, String className, Predicate<HeapInstance> filter) throws IOException {
    LeakingObjectFinder finder = graph -> instances(graph, className, filter);
    try (CloseableHeapGraph graph = SharkOpen.open(dump)) {
      HeapAnalysis analysis =
          new HeapAnalyzer(OnAnalysisProgressListener.Companion.getNO_OP())
              .analyze(
                  dump,
                  graph,
                  finder,
                  matchers,
                  retainedSizes,
                  inspectors,
                  MetadataExtractor.Companion.getNO_OP());
      if (analysis instanceof HeapAnalysisFailure failure) {
        throw failure.getException();
      }
      System.out.println(analysis);
    }
  }

  private static Set<Long> instances(
      HeapGraph graph, String className, Predicate<HeapInstance> filter) {
    HeapClass type = requireNonNull(graph.findClassByName(className), "no class " + className);
    Set<Long> ids = new HashSet<>();
    for (HeapInstance instance : (Iterable<HeapInstance>) type.getInstances()::iterator) {
      if (filter.test(instance)) {
        ids.add(instance.getObjectId());
      }
    }
    return ids;
  }
}
