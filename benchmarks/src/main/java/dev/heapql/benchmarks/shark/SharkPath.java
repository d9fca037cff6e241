package dev.heapql.benchmarks.shark;

import dev.heapql.benchmarks.workload.Needle;
import java.io.File;
import java.io.IOException;
import java.util.List;
import shark.AndroidReferenceMatchers;

/** Finds the path to a workload's {@link Needle}, with no retained sizes and no inspectors. */
public final class SharkPath {
  private SharkPath() {}

  /** Takes the dump. */
  public static void main(String[] arguments) throws IOException {
    new SharkAnalysis(
            AndroidReferenceMatchers.Companion.getIgnoredReferencesOnly(),
            List.of(),
            /* retainedSizes= */ false)
        .print(new File(arguments[0]), Needle.class.getName(), instance -> true);
  }
}
