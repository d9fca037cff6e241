package dev.heapql.examples.sample;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shark.AndroidObjectInspectors;
import shark.AndroidReferenceMatchers;
import shark.CloseableHeapGraph;
import shark.HeapAnalysis;
import shark.HeapAnalysisSuccess;
import shark.HeapAnalyzer;
import shark.HprofHeapGraph;
import shark.HprofRecordTag;
import shark.KeyedWeakReferenceFinder;
import shark.LeakTrace;
import shark.MetadataExtractor;
import shark.ObjectReporter;

class SampleDumpTest {
  private static final Path COMMITTED = Path.of("sample.hprof");

  @Test
  void theCommittedFileIsWhatTheCodeWrites(@TempDir Path folder) throws IOException {
    Path written = folder.resolve("sample.hprof");
    SampleDump.main(new String[] {written.toString()});

    assertThat(Files.mismatch(COMMITTED, written))
        .withFailMessage("Run SampleDump with the argument examples/sample.hprof to update it.")
        .isEqualTo(-1);
  }

  @Test
  void sharkAndItsInspectorsFindTheFourLeaks() throws IOException {
    try (CloseableHeapGraph graph = open()) {
      HeapAnalysis analysis =
          new HeapAnalyzer(step -> {})
              .analyze(
                  COMMITTED.toFile(),
                  graph,
                  KeyedWeakReferenceFinder.INSTANCE,
                  AndroidReferenceMatchers.Companion.getAppDefaults(),
                  true,
                  AndroidObjectInspectors.Companion.getAppDefaults(),
                  MetadataExtractor.Companion.getNO_OP());

      assertThat(analysis).isInstanceOf(HeapAnalysisSuccess.class);
      assertThat(((HeapAnalysisSuccess) analysis).getApplicationLeaks())
          .map(leak -> lastHop(leak.getLeakTraces().get(0)))
          .containsExactlyInAnyOrder(
              "ScannerActivity$DecodeCallback.this$0 -> ScannerActivity",
              "Analytics.lastScreen -> ProductActivity",
              "CheckoutActivity$TimeoutHandler.this$0 -> CheckoutActivity",
              "ReviewActivity$$ExternalSyntheticLambda0.f$0 -> ReviewActivity");
    }
  }

  @Test
  void sharksInspectorsCanReadEveryObject() throws IOException {
    try (CloseableHeapGraph graph = open()) {
      Set<String> leaking = new TreeSet<>();
      graph
          .getInstances()
          .iterator()
          .forEachRemaining(
              instance -> {
                ObjectReporter reporter = new ObjectReporter(instance);
                AndroidObjectInspectors.Companion.getAppDefaults()
                    .forEach(i -> i.inspect(reporter));
                if (!reporter.getLeakingReasons().isEmpty()) {
                  leaking.add(instance.getInstanceClassSimpleName());
                }
              });

      assertThat(leaking)
          .contains("SearchActivity", "DecorView", "PhoneWindow", "ContextImpl")
          .doesNotContain("MainActivity", "SyncService", "ViewRootImpl");
    }
  }

  private static CloseableHeapGraph open() {
    return HprofHeapGraph.Companion.openHeapGraph(
        COMMITTED.toFile(), null, HprofRecordTag.Companion.getRootTags());
  }

  private static String lastHop(LeakTrace trace) {
    var hop = trace.getReferencePath().get(trace.getReferencePath().size() - 1);
    return "%s.%s -> %s"
        .formatted(
            hop.getOwningClassSimpleName(),
            hop.getReferenceName(),
            trace.getLeakingObject().getClassSimpleName());
  }
}
