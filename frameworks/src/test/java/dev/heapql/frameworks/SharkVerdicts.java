package dev.heapql.frameworks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import shark.AndroidObjectInspectors;
import shark.AndroidReferenceMatchers;
import shark.CloseableHeapGraph;
import shark.FilteringLeakingObjectFinder;
import shark.HeapAnalysis;
import shark.HeapAnalysisSuccess;
import shark.HeapAnalyzer;
import shark.HprofHeapGraph;
import shark.HprofIndex;
import shark.IgnoredReferenceMatcher;
import shark.LeakTrace;
import shark.LeakTraceObject;
import shark.MetadataExtractor;
import shark.ObjectInspector;
import shark.OnAnalysisProgressListener;
import shark.ReferenceMatcher;
import shark.ReferencePattern;

/** Shark's own analysis of a dump in which nothing was watched, as its command line makes it. */
final class SharkVerdicts {
  private SharkVerdicts() {}

  /**
   * What Shark says of one leaking object.
   *
   * @param leaking its class and its labels, which name the Activity of a view or a context
   * @param suspects the underlined references, each as Class.field
   */
  record Report(String leaking, List<String> suspects) {}

  static List<Report> of(Path dump) throws IOException {
    // Each of these would end the analysis with an exception: on Compose 1.10, and under
    // Robolectric.
    Set<AndroidObjectInspectors> working =
        EnumSet.complementOf(
            EnumSet.of(AndroidObjectInspectors.COMPOSITION_IMPL, AndroidObjectInspectors.SERVICE));
    List<ObjectInspector> inspectors =
        new ArrayList<>(AndroidObjectInspectors.Companion.getAppDefaults());
    inspectors.removeIf(each -> each instanceof AndroidObjectInspectors && !working.contains(each));
    try (CloseableHeapGraph graph =
        HprofHeapGraph.Companion.openHeapGraph(
            dump.toFile(), null, HprofIndex.Companion.defaultIndexedGcRootTags())) {
      HeapAnalysis analysis =
          new HeapAnalyzer(OnAnalysisProgressListener.Companion.getNO_OP())
              .analyze(
                  dump.toFile(),
                  graph,
                  new FilteringLeakingObjectFinder(
                      AndroidObjectInspectors.Companion.createLeakingObjectFilters(working)),
                  ignoredReferences(),
                  true,
                  inspectors,
                  MetadataExtractor.Companion.getNO_OP());
      if (!(analysis instanceof HeapAnalysisSuccess success)) {
        throw new AssertionError(analysis.toString());
      }
      List<Report> reports = new ArrayList<>();
      success
          .getAllLeaks()
          .iterator()
          .forEachRemaining(
              leak -> leak.getLeakTraces().forEach(trace -> reports.add(reportOf(trace))));
      return reports;
    }
  }

  /** Its known leaks need android.os.Build, of which it may pick a copy that has no values. */
  private static List<ReferenceMatcher> ignoredReferences() {
    List<ReferenceMatcher> ignored =
        new ArrayList<>(AndroidReferenceMatchers.Companion.getIgnoredReferencesOnly());
    // Shark is made for ART, and would follow the lists of HotSpot's collector.
    for (String field : List.of("discovered", "referent")) {
      ignored.add(
          new IgnoredReferenceMatcher(
              new ReferencePattern.InstanceFieldPattern("java.lang.ref.Reference", field)));
    }
    return ignored;
  }

  private static Report reportOf(LeakTrace trace) {
    LeakTraceObject leaking = trace.getLeakingObject();
    List<String> suspects =
        IntStream.range(0, trace.getReferencePath().size())
            .filter(trace::referencePathElementIsSuspect)
            .mapToObj(trace.getReferencePath()::get)
            .map(step -> step.getOwningClassSimpleName() + "." + step.getReferenceName())
            .toList();
    return new Report(leaking.getClassName() + " " + leaking.getLabels(), suspects);
  }
}
