package dev.heapql.android;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.android.inspection.InspectionResult;
import dev.heapql.android.inspection.Inspectors;
import dev.heapql.android.inspection.SharkGraphs;
import dev.heapql.graph.NodeSet;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.testing.Corpus;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shark.AndroidObjectInspectors;
import shark.HeapGraph;
import shark.ObjectReporter;

/** Shark's inspectors must say the same of an excerpt as of the whole dump. */
class ExcerptTest {
  private static final Snapshot SAMPLE =
      Snapshot.openUncached(Corpus.projectRoot().resolve("examples/sample.hprof"));

  @Test
  void theLabelsAgreeOnTheSample() {
    assertLabelsAgree(SAMPLE);
  }

  @Test
  void anObjectOutsideTheExcerptIsInspectedInTheWholeDump() {
    Inspectors inspectors =
        new Inspectors(SAMPLE, List.of(), () -> new NodeSet(SAMPLE.objects().count()), note -> {});
    int screen = SAMPLE.objects().instancesOf("com.example.shop.SearchActivity")[0];
    assertThat(inspectors.inspect(screen).leaking()).containsExactly("Activity#mDestroyed is true");
  }

  static void assertLabelsAgree(Snapshot snapshot) {
    HeapObjects objects = snapshot.objects();
    HeapGraph whole = SharkGraphs.of(snapshot).whole();
    int[] subjects =
        Stream.of(
                "android.content.Context",
                "android.view.View",
                "android.view.Window",
                "android.os.MessageQueue",
                "android.os.Binder")
            .flatMapToInt(name -> Arrays.stream(objects.instancesOf(name)).limit(8))
            .toArray();
    assertThat(subjects).isNotEmpty();
    for (int subject : subjects) {
      long signExtended = (int) objects.address(subject);
      ObjectReporter truth = new ObjectReporter(whole.findObjectById(signExtended));
      EnumSet.complementOf(EnumSet.of(AndroidObjectInspectors.MESSAGE))
          .forEach(inspector -> inspector.inspect(truth));
      InspectionResult findings =
          new Inspectors(
                  snapshot, List.of(), () -> NodeSet.of(objects.count(), subject), note -> {})
              .inspect(subject);
      assertThat(findings.labels()).containsExactlyElementsOf(truth.getLabels());
      assertThat(findings.leaking()).containsExactlyElementsOf(truth.getLeakingReasons());
      assertThat(findings.notLeaking()).containsExactlyElementsOf(truth.getNotLeakingReasons());
    }
  }
}
