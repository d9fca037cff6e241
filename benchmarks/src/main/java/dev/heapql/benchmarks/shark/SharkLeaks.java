package dev.heapql.benchmarks.shark;

import java.io.File;
import java.io.IOException;
import java.util.Objects;
import shark.AndroidObjectInspectors;
import shark.AndroidReferenceMatchers;
import shark.HeapField;
import shark.HeapObject.HeapInstance;

/** Analyses the destroyed Activities of a dump as LeakCanary does, with retained sizes. */
public final class SharkLeaks {
  private static final String ACTIVITY = "android.app.Activity";

  private SharkLeaks() {}

  /** Takes the dump. */
  public static void main(String[] arguments) throws IOException {
    new SharkAnalysis(
            AndroidReferenceMatchers.Companion.getAppDefaults(),
            AndroidObjectInspectors.Companion.getAppDefaults(),
            /* retainedSizes= */ true)
        .print(new File(arguments[0]), ACTIVITY, SharkLeaks::isDestroyed);
  }

  private static boolean isDestroyed(HeapInstance activity) {
    HeapField destroyed = activity.get(ACTIVITY, "mDestroyed");
    return destroyed != null && Objects.equals(destroyed.getValue().getAsBoolean(), true);
  }
}
